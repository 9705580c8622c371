/*
 * Each line is a command, as MQTT or the control socket would bring it, to a daemon whose loop
 * never runs, as drawing would take all the time. So it opens no screen and joins no broker.
 */
#include "daemon/control/orders.h"
#include "daemon/fleet/fleet.h"
#include "daemon/fleet/permissions.h"
#include "daemon/station.h"
#include "fuzzing.h"

#define MOST_COMMANDS 6

static sd_event *loop;
static struct station station;

static void start(void)
{
	static const char *assignments[] = { "display.output=memory", "mqtt.allow_set=yes",
					     "mqtt.allow_message=yes", "mqtt.allow_screenshot=yes",
					     NULL };
	static const struct station_setup setup = { { "/nonexistent/nodal.conf", false,
						      assignments },
						    "/dev/null/no-socket",
						    { .threads = 1 } };
	require(sd_event_new(&loop) >= 0 && station_init(&station, loop, &setup) == STATION_WELL,
		"the daemon does not start");
}

static void require_json(json_object *answer)
{
	json_tokener *tokener = json_tokener_new();
	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
	const char *text = json_object_to_json_string(answer);
	json_object *parsed = json_tokener_parse_ex(tokener, text, (int)strlen(text));
	require(parsed && !strchr(text, '\n'), "an answer is not one line of JSON in UTF-8");
	json_object_put(parsed);
	json_tokener_free(tokener);
}

static void obey(struct span line)
{
	char *text = strndup(line.start, line.length);
	json_object *request = fleet_parse_command(text, line.length);
	const char *words[ORDER_MOST_WORDS + 1] = { 0 };
	struct reply reply = { ORDER_MISUSED, .screenshot.fd = -1 };
	if (order_words(request, words) && mqtt_may_order(station.settings, words, &reply.problem))
		station_obey(&station, words, &reply);
	json_object *answer = reply_describe(&reply);
	require_json(answer);
	json_object_put(answer);
	reply_finish(&reply);
	json_object_put(request);
	free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (!loop)
		start();
	struct text_file typed = text_file_of(data, size);
	for (struct span line;
	     typed.line_number < MOST_COMMANDS && text_file_next_line(&typed, &line);)
		obey(line);
	text_file_finish(&typed);
	return 0;
}

#include "daemon/fleet/fleet.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/maths.h"
#include "base/setting_problem.h"
#include "daemon/clock.h"
#include "daemon/control/status.h"
#include "daemon/fleet/discovery.h"
#include "daemon/fleet/permissions.h"

#define BETWEEN_READINGS MINUTE
/* Enough for a thread that is not blocked to leave TLS before the process does. */
#define PARTING (200 * MILLISECOND)

struct fleet {
	sd_event *loop;
	struct station *station;
	/* Rings for a change, and for the next reading of the sensors. */
	sd_event_source *alarm;

	/* Those that the courier was made with. */
	struct mqtt_settings settings;
	struct mqtt_name name;
	struct courier *courier;
	sd_event_source *news_source;
	bool connected, sending_screenshot;
	/* The last status on this connection; NULL before the first. */
	json_object *published;
	int64_t reading_due_us;
};

static bool same_member(json_object *first, json_object *second, const char *key)
{
	return first && json_object_equal(json_object_object_get(first, key),
					  json_object_object_get(second, key));
}

static bool is_news(const struct fleet *fleet, json_object *status)
{
	static const char *const keys[] = { "summary", "item", "items", "screen", "clock_trusted" };
	for (int i = 0; i < COUNT_OF(keys); i++)
		if (!same_member(fleet->published, status, keys[i]))
			return true;
	return monotonic_us() >= fleet->reading_due_us;
}

static bool publish(const struct fleet *fleet, json_object *status)
{
	if (fleet->settings.discovery && !same_member(fleet->published, status, "items") &&
	    !discovery_publish(fleet->courier, &fleet->settings.discovery_prefix, &fleet->name,
			       json_object_object_get(status, "items")))
		return false;
	return courier_publish(fleet->courier, screen_topic(&fleet->name, "status"), status, true);
}

static void publish_if_news(struct fleet *fleet)
{
	json_object *status = status_create(fleet->station);
	if (is_news(fleet, status)) {
		bool sent = publish(fleet, status);
		fleet->reading_due_us = monotonic_us() + (sent ? BETWEEN_READINGS : SECOND);
		if (sent) {
			json_object_put(fleet->published);
			fleet->published = json_object_get(status);
		}
	}
	json_object_put(status);
	alarm_set(fleet->alarm, fleet->reading_due_us);
}

json_object *fleet_parse_command(const char *payload, size_t length)
{
	struct span text = span_trim((struct span){ payload, length });
	if (length >= ORDER_LONGEST_REQUEST || strlen(payload) != length)
		return NULL;
	if (text.length && text.start[0] == '[')
		return json_tokener_parse(text.start);
	struct span name = span_take_word(&text, "");
	struct span argument = span_unquote(text);
	json_object *words = json_object_new_array();
	json_object_array_add(words, json_object_new_string_len(name.start, (int)name.length));
	if (argument.length)
		json_object_array_add(
			words, json_object_new_string_len(argument.start, (int)argument.length));
	return words;
}

static void obey(struct fleet *fleet, json_object *request, struct reply *reply)
{
	const char *words[ORDER_MOST_WORDS + 1] = { 0 };
	if (!order_words(request, words))
		problem_add(
			&reply->problem,
			"a command is under %d bytes: text such as next, or a JSON array of words",
			ORDER_LONGEST_REQUEST);
	else if (fleet->sending_screenshot && words[0] && word_is(span_of(words[0]), "screenshot"))
		problem_add(&reply->problem, "the last screenshot is still on its way");
	else if (mqtt_may_order(fleet->station->settings, words, &reply->problem))
		station_obey(fleet->station, words, reply);
}

static void answer(struct fleet *fleet, const struct news *news)
{
	json_object *request = fleet_parse_command(news->text, news->length);
	struct reply reply = { ORDER_MISUSED, .screenshot.fd = -1 };
	obey(fleet, request, &reply);
	json_object *answer = reply_describe(&reply);
	if (reply.screenshot.fd >= 0)
		fleet->sending_screenshot = courier_publish_screenshot(
			fleet->courier, screen_topic(&fleet->name, "screenshot"),
			&reply.screenshot);
	courier_publish(fleet->courier, screen_topic(&fleet->name, "reply"), answer, false);
	json_object_put(answer);
	reply_finish(&reply);
	json_object_put(request);
}

static void set_connected(struct fleet *fleet, bool connected)
{
	fleet->connected = connected;
	json_object_put(fleet->published);
	fleet->published = NULL;
}

static int on_news(sd_event_source *source, int fd, uint32_t events, void *data)
{
	(void)source, (void)fd, (void)events;
	struct fleet *fleet = data;
	struct news news;
	if (!courier_read(fleet->courier, &news))
		return 0;
	if (news.kind == NEWS_COMMAND) {
		answer(fleet, &news);
	} else if (news.kind == NEWS_SCREENSHOT_SENT) {
		fleet->sending_screenshot = false;
	} else {
		set_connected(fleet, news.kind == NEWS_CONNECTED);
		fleet_notice_change(fleet);
	}
	return 0;
}

static void leave(struct fleet *fleet, int64_t patience_us)
{
	fleet->news_source = sd_event_source_disable_unref(fleet->news_source);
	courier_destroy(fleet->courier, patience_us);
	fleet->courier = NULL;
	fleet->sending_screenshot = false;
	set_connected(fleet, false);
}

static void join(struct fleet *fleet)
{
	fleet->name = screen_name(&fleet->settings);
	fleet->courier = courier_create(&fleet->settings, &fleet->name);
	if (fleet->courier &&
	    sd_event_add_io(fleet->loop, &fleet->news_source, courier_fd(fleet->courier), EPOLLIN,
			    on_news, fleet) >= 0) {
		sd_event_source_set_priority(fleet->news_source, SD_EVENT_PRIORITY_IDLE);
		log_info("on MQTT, this screen is %s", fleet->name.text);
		return;
	}
	log_warning("too little memory or too few threads for MQTT");
	leave(fleet, 0);
}

static int on_alarm(sd_event_source *source, uint64_t at_us, void *data)
{
	(void)source, (void)at_us;
	struct fleet *fleet = data;
	const void *wanted = settings_values(fleet->station->settings, &mqtt_section);
	if (memcmp(wanted, (const void *)&fleet->settings, mqtt_section.size) != 0) {
		memcpy(&fleet->settings, wanted, mqtt_section.size);
		leave(fleet, 0);
		if (*fleet->settings.broker.host)
			join(fleet);
	}
	if (fleet->connected)
		publish_if_news(fleet);
	return 0;
}

void fleet_notice_change(struct fleet *fleet)
{
	if (fleet)
		alarm_set(fleet->alarm, 0);
}

struct fleet *fleet_create(sd_event *loop, struct station *station)
{
	struct fleet *fleet = calloc(1, sizeof *fleet);
	if (!fleet)
		return NULL;
	fleet->loop = loop;
	fleet->station = station;
	fleet->alarm = alarm_create(loop, on_alarm, fleet);
	if (!fleet->alarm) {
		free(fleet);
		return NULL;
	}
	sd_event_source_set_priority(fleet->alarm, SD_EVENT_PRIORITY_IDLE);
	fleet_notice_change(fleet);
	return fleet;
}

void fleet_destroy(struct fleet *fleet)
{
	if (!fleet)
		return;
	leave(fleet, PARTING);
	sd_event_source_disable_unref(fleet->alarm);
	free(fleet);
}

#include "daemon/control/orders.h"

#include <errno.h>
#include <string.h>

#include "base/log.h"
#include "base/maths.h"
#include "base/setting_value.h"
#include "daemon/bulletin.h"
#include "daemon/control/status.h"

#define USUAL_MESSAGE (30 * SECOND)

static void refuse(struct reply *reply, enum order_outcome outcome, const char *why)
{
	reply->outcome = outcome;
	problem_add(&reply->problem, "%s", why);
}

static struct show *show_to_control(struct station *station, struct reply *reply)
{
	struct show *show = programme_control(station->programme);
	if (!show) {
		refuse(reply, ORDER_FAILED, "nothing is playing yet; ");
		problem_add(&reply->problem, "%s", screen_status(station->screen));
	}
	return show;
}

static void turn(struct station *station, int side, struct reply *reply)
{
	struct show *show = show_to_control(station, reply);
	if (show)
		show_turn(show, side);
}

static void obey_next(struct station *station, const char *const *arguments, struct reply *reply)
{
	(void)arguments;
	turn(station, 1, reply);
}

static void obey_previous(struct station *station, const char *const *arguments,
			  struct reply *reply)
{
	(void)arguments;
	turn(station, -1, reply);
}

static void obey_show(struct station *station, const char *const *arguments, struct reply *reply)
{
	struct show *show = show_to_control(station, reply);
	if (!show)
		return;
	const char *const *names =
		settings_item_names(programme_setup(station->programme)->settings);
	int item = word_find(span_of(arguments[0]), names);
	if (item < 0) {
		reply->outcome = ORDER_MISUSED;
		problem_add_unknown(&reply->problem, "item", span_of(arguments[0]), names);
	} else if (!show_pin(show, item)) {
		refuse(reply, ORDER_FAILED, "out of memory");
	}
}

static void obey_pause(struct station *station, const char *const *arguments, struct reply *reply)
{
	(void)arguments;
	struct show *show = show_to_control(station, reply);
	if (show)
		show_pause(show);
}

static void obey_resume(struct station *station, const char *const *arguments, struct reply *reply)
{
	(void)arguments;
	struct show *show = show_to_control(station, reply);
	if (show)
		show_resume(show);
}

static void obey_screen(struct station *station, const char *const *arguments, struct reply *reply)
{
	int override = word_find(span_of(arguments[0]), override_names);
	if (override >= 0) {
		power_override(station->power, (enum override) override);
		return;
	}
	reply->outcome = ORDER_MISUSED;
	problem_add_unknown(&reply->problem, "state", span_of(arguments[0]), override_names);
}

static void obey_message(struct station *station, const char *const *arguments, struct reply *reply)
{
	static const struct setting range = { .type = SETTING_DURATION,
					      .min = SECOND,
					      .max = 7 * 24 * HOUR };
	int64_t duration_us = USUAL_MESSAGE;
	if (strlen(arguments[0]) > SETTING_TEXT_MAX) {
		reply->outcome = ORDER_MISUSED;
		problem_add(&reply->problem, "a message has at most %d bytes", SETTING_TEXT_MAX);
	} else if (arguments[1] &&
		   !setting_read(&range, span_of(arguments[1]), &duration_us, &reply->problem)) {
		refuse(reply, ORDER_MISUSED, " as the duration, and put quotes around the text");
	} else {
		bulletin_withdraw(station->bulletin);
		programme_notice(station->programme, arguments[0], duration_us);
	}
}

static void obey_set(struct station *station, const char *const *arguments, struct reply *reply)
{
	if (!keeper_assign(station->keeper, arguments[0], &reply->problem))
		reply->outcome = ORDER_MISUSED;
}

static void obey_reload(struct station *station, const char *const *arguments, struct reply *reply)
{
	(void)arguments;
	if (keeper_reload(station->keeper))
		return;
	refuse(reply, ORDER_MISUSED, "the running settings stay: ");
	problem_add(&reply->problem, "%s", keeper_problem(station->keeper));
}

static void obey_screenshot(struct station *station, const char *const *arguments,
			    struct reply *reply)
{
	(void)arguments;
	if (!screen_output(station->screen) || power_state(station->power).darkness) {
		refuse(reply, ORDER_FAILED, "there is no picture; ");
		problem_add(&reply->problem, "%s", screen_status(station->screen));
	} else if (!screenshot_take(&reply->screenshot, station->programme)) {
		refuse(reply, ORDER_FAILED, strerror(errno));
	}
}

static void obey_status(struct station *station, const char *const *arguments, struct reply *reply)
{
	(void)arguments;
	reply->status = status_create(station);
}

const struct order orders[] = {
	{ "next", "", "turns to the next page", 0, 0, obey_next },
	{ "previous", "", "turns to the page before", 0, 0, obey_previous },
	{ "show", "ITEM", "plays one item alone", 1, 1, obey_show },
	{ "pause", "", "stays on this page", 0, 0, obey_pause },
	{ "resume", "", "ends a pause or a show", 0, 0, obey_resume },
	{ "screen", "on|off|auto", "overrides the screen's hours", 1, 1, obey_screen },
	{ "message", "TEXT [DURATION]", "shows text over the picture (30s)", 1, 2, obey_message },
	{ "set", "SECTION.KEY=VALUE", "holds until the next reload", 1, 1, obey_set },
	{ "screenshot", "FILE", "writes the picture as a PNG", 0, 1, obey_screenshot },
	{ "reload", "", "reads the settings file again", 0, 0, obey_reload },
	{ "status", "", "says how it is doing", 0, 0, obey_status },
	{ 0 },
};

bool order_words(json_object *request, const char *words[ORDER_MOST_WORDS + 1])
{
	if (!json_object_is_type(request, json_type_array) ||
	    json_object_array_length(request) > ORDER_MOST_WORDS)
		return false;
	for (size_t i = 0; i < json_object_array_length(request); i++) {
		json_object *word = json_object_array_get_idx(request, i);
		if (!json_object_is_type(word, json_type_string))
			return false;
		words[i] = json_object_get_string(word);
	}
	return true;
}

const struct order *order_find(const char *const *words, struct setting_problem *problem)
{
	const char *names[COUNT_OF(orders)];
	for (int i = 0; i < COUNT_OF(orders); i++)
		names[i] = orders[i].name;
	if (!words[0]) {
		problem_add(problem, "a command is missing: ");
		problem_add_choices(problem, span_of(""), names);
		return NULL;
	}
	int index = word_find(span_of(words[0]), names), count = 0;
	if (index < 0) {
		problem_add_unknown(problem, "command", span_of(words[0]), names);
		return NULL;
	}
	const struct order *order = &orders[index];
	while (words[count + 1])
		count++;
	if (count >= order->fewest_arguments && count <= order->most_arguments)
		return order;
	if (!order->most_arguments)
		problem_add(problem, "%s takes nothing after it", order->name);
	else
		problem_add(problem, "write %s %s, with quotes around anything that has spaces",
			    order->name, order->arguments);
	return NULL;
}

void station_obey(struct station *station, const char *const *words, struct reply *reply)
{
	*reply = (struct reply){ .screenshot.fd = -1 };
	const struct order *order = order_find(words, &reply->problem);
	if (order)
		order->obey(station, words + 1, reply);
	else
		reply->outcome = ORDER_MISUSED;
	station_announce(station);
}

json_object *reply_describe(const struct reply *reply)
{
	json_object *line = json_object_new_object();
	json_object_object_add(line, "exit", json_object_new_int(reply->outcome));
	if (reply->outcome != ORDER_DONE)
		json_object_object_add(line, "error", status_text(reply->problem.text));
	if (reply->status)
		json_object_object_add(line, "status", json_object_get(reply->status));
	if (reply->screenshot.fd >= 0) {
		const struct view *view = &reply->screenshot.view;
		json_object *shape = json_object_new_object();
		json_object_object_add(shape, "width", json_object_new_int(view->panel.width));
		json_object_object_add(shape, "height", json_object_new_int(view->panel.height));
		json_object_object_add(shape, "rotation", json_object_new_int(90 * view->rotation));
		json_object_object_add(line, "screenshot", shape);
	}
	return line;
}

void reply_finish(struct reply *reply)
{
	json_object_put(reply->status);
	screenshot_finish(&reply->screenshot);
}

#include "daemon/power/power.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "daemon/clock.h"
#include "daemon/device_watch.h"
#include "daemon/power/tv_link.h"
#include "daemon/power/wake_gate.h"
#include "output/backlight.h"
#include "output/cec.h"

#define NOT_YET_SET (-1)

struct power {
	struct screen *screen;
	const struct wall_clock *clock;
	const struct settings *settings;
	struct hook changed;
	struct vigil vigil;
	struct wake_gate gate;
	sd_event_source *alarm, *review_alarm;
	sd_device_monitor *monitor;
	struct tv_link *tv;
	struct backlight_path backlight_path;
	/* NULL without one. */
	struct backlight *backlight;
	/* What the devices were last told. */
	struct power_state state;
	int backlight_percent;
};

static const struct power_settings *own_settings(const struct power *power)
{
	return settings_values(power->settings, &power_section);
}

static bool is_lit(const struct power *power)
{
	return power->state.darkness == DARK_NOT;
}

static void set_brightness(struct power *power)
{
	presenter_set_brightness(screen_presenter(power->screen),
				 power->backlight ? 100 : power->state.brightness);
	int percent = is_lit(power) ? power->state.brightness : 0;
	if (!power->backlight || percent == power->backlight_percent)
		return;
	power->backlight_percent = percent;
	if (!backlight_set(power->backlight, percent))
		log_warning("cannot set the backlight %s: %s", power->backlight_path.text,
			    strerror(errno));
}

/* The hours and the night begin and end on the minute. */
static void set_alarm(struct power *power)
{
	const struct vigil *vigil = &power->vigil;
	const struct show_settings *show = settings_values(power->settings, &show_section);
	int64_t due_us = vigil_due_us(vigil);
	if (vigil->local_us &&
	    (timetable_needs_clock(&vigil->settings->hours) || timetable_needs_clock(&show->night)))
		due_us = sooner(due_us, vigil->now_us + MINUTE - vigil->local_us % MINUTE);
	alarm_set(power->alarm, due_us);
}

static void catch_up(struct power *power)
{
	vigil_pass(&power->vigil, own_settings(power), monotonic_us(),
		   wall_clock_local_us(power->clock, power->settings));
}

static struct power_state decide(const struct power *power)
{
	return (struct power_state){ vigil_darkness(&power->vigil), power->vigil.override,
				     power_brightness(power->settings, power->vigil.local_us) };
}

static void carry_out(struct power *power)
{
	struct power_state before = power->state;
	bool was_lit = is_lit(power);
	power->state = decide(power);
	set_alarm(power);
	set_brightness(power);
	if (is_lit(power) != was_lit) {
		tv_link_switch(power->tv, is_lit(power));
		screen_set_lit(power->screen, is_lit(power));
	}
	if (memcmp(&before, &power->state, sizeof before) != 0)
		hook_call(power->changed);
}

static int on_alarm(sd_event_source *source, uint64_t at_us, void *data)
{
	(void)source, (void)at_us;
	catch_up(data);
	carry_out(data);
	return 0;
}

static void stir(void *data)
{
	struct power *power = data;
	catch_up(power);
	vigil_stir(&power->vigil);
	carry_out(power);
}

static void on_event(void *data, const struct event *event)
{
	struct power *power = data;
	if ((event->type == EVENT_KEY_DOWN || event->type == EVENT_KEY_UP) &&
	    event->key == MOTION_SENSOR_KEY) {
		catch_up(power);
		vigil_sense(&power->vigil, event->type == EVENT_KEY_DOWN);
		/* A release may come from a screen that is being taken apart. */
		alarm_set(power->alarm, 0);
		return;
	}
	struct gate_verdict verdict =
		wake_gate_judge(&power->gate, event, is_lit(power), monotonic_us());
	if (verdict.reaches_show)
		screen_event(power->screen, event);
	if (verdict.stirs)
		stir(power);
}

static void attach_backlight(struct power *power, const struct backlight_path *path)
{
	bool same = strcmp(path->text, power->backlight_path.text) == 0;
	if (same && power->backlight)
		return;
	backlight_destroy(power->backlight);
	power->backlight_path = *path;
	power->backlight_percent = NOT_YET_SET;
	power->backlight = *path->text ? backlight_create(path->text) : NULL;
	if (*path->text && !power->backlight && !same)
		log_warning("cannot use the backlight %s: %s; %s", path->text, strerror(errno),
			    errno == EACCES ? "nodal's udev rule opens it to group video"
					    : "check power.backlight");
}

/* Frames that go to memory are no reason to touch a device that the settings do not name. */
static void find_devices(struct power *power)
{
	const struct power_settings *settings = own_settings(power);
	const struct display_settings *display = settings_values(power->settings, &display_section);
	const struct output *output = screen_output(power->screen);
	bool searches = output ? output->type->visible : display->output == OUTPUT_SCREEN;

	struct backlight_path backlight = { "" };
	if (*settings->backlight.text)
		snprintf(backlight.text, sizeof backlight.text, "%s", settings->backlight.text);
	else if (searches && output)
		backlight = backlight_find(ALL_BACKLIGHTS, output);
	attach_backlight(power, &backlight);

	if (!settings->cec)
		tv_link_attach(power->tv, "");
	else if (*settings->cec_device.text || !searches)
		tv_link_attach(power->tv, settings->cec_device.text);
	/* A TV in standby may look unplugged, and is still on the same port. */
	else if (output || !tv_link_is_attached(power->tv))
		tv_link_attach(power->tv, cec_find(output).text);
}

static int on_review(sd_event_source *source, uint64_t at_us, void *data)
{
	find_devices(data);
	return on_alarm(source, at_us, data);
}

void power_review(struct power *power)
{
	alarm_set(power->review_alarm, 0);
}

static int on_device(sd_device_monitor *monitor, sd_device *device, void *data)
{
	(void)monitor;
	sd_device_action_t action;
	/* Each new brightness is announced as a change. */
	if (sd_device_get_action(device, &action) >= 0 && action != SD_DEVICE_CHANGE)
		power_review(data);
	return 0;
}

struct power *power_create(sd_event *loop, struct screen *screen, const struct wall_clock *clock,
			   const struct settings *settings, struct hook changed)
{
	struct power *power = malloc(sizeof *power);
	if (!power)
		return NULL;
	struct input_listener input = { on_event, power };
	*power = (struct power){ screen,
				 clock,
				 settings,
				 changed,
				 .alarm = alarm_create(loop, on_alarm, power),
				 .review_alarm = alarm_create(loop, on_review, power),
				 .tv = tv_link_create(loop, input, (struct hook){ stir, power }) };
	power->monitor = device_watch_create(loop, (const char *[]){ "cec", "backlight", NULL },
					     on_device, power);
	if (!power->alarm || !power->review_alarm || !power->tv || !power->monitor) {
		power_destroy(power);
		return NULL;
	}
	vigil_init(&power->vigil, own_settings(power), monotonic_us(),
		   wall_clock_local_us(clock, settings));
	screen_divert_input(screen, input);
	/* The devices are found once the screen has looked for its output. */
	power->state = decide(power);
	tv_link_switch(power->tv, is_lit(power));
	set_brightness(power);
	screen_set_lit(screen, is_lit(power));
	return power;
}

void power_destroy(struct power *power)
{
	if (!power)
		return;
	backlight_destroy(power->backlight);
	tv_link_destroy(power->tv);
	sd_device_monitor_unref(power->monitor);
	sd_event_source_disable_unref(power->review_alarm);
	sd_event_source_disable_unref(power->alarm);
	free(power);
}

void power_reload(struct power *power, const struct settings *settings)
{
	power->settings = settings;
	catch_up(power);
	find_devices(power);
	carry_out(power);
}

void power_override(struct power *power, enum override override)
{
	/* Someone may have turned the TV off with its remote. */
	if (override == OVERRIDE_ON)
		tv_link_switch(power->tv, true);
	catch_up(power);
	vigil_override(&power->vigil, override);
	carry_out(power);
}

struct power_state power_state(const struct power *power)
{
	return power->state;
}

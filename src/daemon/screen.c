#include "daemon/screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "daemon/actions.h"
#include "daemon/clock.h"
#include "daemon/controls.h"
#include "daemon/device_watch.h"
#include "daemon/stills.h"
#include "media/companion.h"
#include "output/window.h"

#define FIRST_RETRY (250 * MILLISECOND)
#define LONGEST_RETRY (4 * SECOND)
/* Asking whether a card is free probes nothing. */
#define LONGEST_RETRY_WHILE_HELD SECOND
/* Probing a screen that does not answer can hold up a frame or two. */
#define LONGEST_PROBE (30 * SECOND)
/* Slides have this long to find their pictures before the mode changes. */
#define STILLS_PATIENCE (15 * SECOND)
#define STATUS_SIZE 320

struct screen {
	sd_event *loop;
	struct hook changed;
	struct input_listener input;
	const struct settings *settings;
	struct presenter *presenter;
	struct output_request request;
	char preview_path[PATH_MAX];
	/* Both NULL until a real screen is asked for. */
	sd_device_monitor *hotplug;
	struct terminal *terminal;
	sd_event_source *look_alarm, *stills_alarm;
	int64_t retry_us;
	/* The request and the show disagree about stills, and the alarm is set. */
	bool stills_in_doubt;
	char status[STATUS_SIZE];

	/* NULL while waiting. */
	struct output *output;
	int64_t showing_since_us;
	/* Letting go of an output brings the console back, so in the dark that waits. */
	bool output_is_unwanted;
	bool dark;
	/* It belongs to another program or another terminal, and the keys with it. */
	bool is_anothers;
	struct controls *controls;
};

/* Unless it is what was reported last. */
static void report(struct screen *screen, void (*log)(const char *, ...), const char *status)
{
	if (strcmp(status, screen->status) == 0)
		return;
	snprintf(screen->status, sizeof(screen->status), "%s", status);
	log("%s", status);
	hook_call(screen->changed);
}

static void report_showing(struct screen *screen)
{
	const struct output *output = screen->output;
	char status[STATUS_SIZE];
	snprintf(status, sizeof(status), "%s on %s at %dx%d, %.2f Hz",
		 screen->dark ? "screen off" : "showing", output->name, output->mode_size.width,
		 output->mode_size.height, output->refresh_millihz / 1000.0);
	report(screen, log_info, status);
}

static bool wants_real_screen(const struct screen *screen)
{
	return screen->terminal && screen->request.settings->output == OUTPUT_SCREEN;
}

static void look_afresh(void *data)
{
	struct screen *screen = data;
	screen->retry_us = FIRST_RETRY;
	alarm_set(screen->look_alarm, 0);
}

static void look_later(struct screen *screen, int64_t longest_us)
{
	alarm_set(screen->look_alarm, monotonic_us() + sooner(screen->retry_us, longest_us));
	screen->retry_us = sooner(2 * screen->retry_us, longest_us);
}

/* With no picture the service still reads keys: for the lock, a TV's waking, and a login. */
static bool wants_controls(const struct screen *screen)
{
	if (!wants_real_screen(screen))
		return screen->request.window;
	return !screen->is_anothers &&
	       (screen->output || screen->dark || terminal_is_own(screen->terminal));
}

static void fit_controls(struct screen *screen)
{
	const struct show_settings *show = settings_values(screen->settings, &show_section);
	struct controls_setup setup = {
		screen->input,
		wants_real_screen(screen) ? screen->terminal : NULL,
		screen->request.window,
		{ look_afresh, screen },
		show->lock,
		settings_values(screen->settings, &input_section),
		screen->output ? output_view(screen->output)
			       : view_make((struct size){ VIEW_MIN_SIDE, VIEW_MIN_SIDE }, ROTATE_0),
	};
	if (screen->controls && wants_controls(screen) && controls_adapt(screen->controls, &setup))
		return;
	controls_destroy(screen->controls);
	screen->controls = wants_controls(screen) ? controls_create(screen->loop, &setup) : NULL;
}

static void release_output(struct screen *screen)
{
	presenter_stop(screen->presenter);
	output_destroy(screen->output);
	screen->output = NULL;
	screen->output_is_unwanted = false;
}

static void wait_out(struct screen *screen, const struct output_problem *problem)
{
	char status[STATUS_SIZE];
	snprintf(status, sizeof(status), "waiting: %s", problem->text);
	/* With nothing left to step down to, the next try starts from the top. */
	if (!screen->output)
		history_forget_refusals(&screen->request.history);
	release_output(screen);
	screen->is_anothers = problem->held;
	if (wants_real_screen(screen))
		terminal_uncover(screen->terminal, screen->is_anothers ? NULL : status);
	fit_controls(screen);
	report(screen, log_warning, status);
	/* Even for a screen to be plugged in: up to the Pi 3, the kernel looks only every 10 s. */
	look_later(screen, screen->is_anothers ? LONGEST_RETRY_WHILE_HELD : LONGEST_RETRY);
}

static void use_output(struct screen *screen)
{
	struct output *output = screen->output;
	struct view view = output_view(output);
	struct output_problem problem;
	presenter_stop(screen->presenter);
	screen->is_anothers = false;
	if (wants_real_screen(screen))
		terminal_cover(screen->terminal, output->type->shares_console);
	if (screen->dark) {
		if (!output_power_off(output))
			log_warning("%s: the driver cannot stop the signal", output->name);
		programme_fit(presenter_programme(screen->presenter), &view);
	} else if (!presenter_start(screen->presenter, output, &view, &problem)) {
		wait_out(screen, &problem);
		return;
	}
	fit_controls(screen);
	screen->showing_since_us = monotonic_us();
	screen_notice_item(screen);
	report_showing(screen);
}

static void close_window(struct screen *screen)
{
	struct window *window = screen->request.window;
	screen->request.window = NULL;
	fit_controls(screen);
	window_close(window);
}

static void take_output(struct screen *screen)
{
	struct output_problem problem;
	release_output(screen);
	if (screen->request.window && screen->request.settings->output != OUTPUT_WINDOW)
		close_window(screen);
	screen->output = output_create(&screen->request, &problem);
	if (screen->output)
		use_output(screen);
	else
		wait_out(screen, &problem);
}

static bool is_away(const struct screen *screen)
{
	return wants_real_screen(screen) && terminal_is_away(screen->terminal);
}

static void step_aside(struct screen *screen)
{
	release_output(screen);
	screen->is_anothers = true;
	report(screen, log_info,
	       terminal_is_own(screen->terminal)
		       ? "waiting: another terminal is on view; Ctrl-Alt-F1 comes back"
		       : "waiting: another terminal is on view");
}

static bool can_keep_output(struct screen *screen)
{
	return screen->output && !screen->output_is_unwanted && output_is_current(screen->output);
}

static int on_look(sd_event_source *source, uint64_t at_us, void *data)
{
	(void)source, (void)at_us;
	struct screen *screen = data;
	if (is_away(screen))
		fit_controls(screen);
	else if (screen->output && screen->dark)
		return 0;
	else if (!can_keep_output(screen))
		take_output(screen);
	if (screen->output && screen->output->provisional)
		look_later(screen, LONGEST_PROBE);
	return 0;
}

/* A key may have brought this about, so the controls are left for on_look(). */
static void on_terminal_switched(void *data)
{
	struct screen *screen = data;
	struct output *output = screen->output;
	if (is_away(screen)) {
		step_aside(screen);
	} else if (output && output->type->shares_console) {
		/* The console may have drawn once more before it left. */
		buffer_forget(output_back_buffer(output));
		use_output(screen);
	} else if (output) {
		return;
	}
	look_afresh(screen);
}

static void on_presenter_failed(void *data, const struct output_problem *problem)
{
	struct screen *screen = data;
	/* An output that fails as soon as it starts is retried ever more slowly. */
	if (monotonic_us() - screen->showing_since_us > LONGEST_RETRY)
		screen->retry_us = FIRST_RETRY;
	wait_out(screen, problem);
}

static int on_hotplug(sd_device_monitor *monitor, sd_device *device, void *data)
{
	(void)monitor, (void)device;
	look_afresh(data);
	return 0;
}

static int on_stills_alarm(sd_event_source *source, uint64_t at_us, void *data)
{
	(void)source, (void)at_us;
	struct screen *screen = data;
	screen->stills_in_doubt = false;
	screen->request.stills = !screen->request.stills;
	look_afresh(screen);
	return 0;
}

void screen_notice_item(struct screen *screen)
{
	struct programme *programme = presenter_programme(screen->presenter);
	const struct show *show = programme_show(programme);
	bool doubt = show && wants_real_screen(screen) &&
		     stills_playing(screen->settings, programme_setup(programme)->scene, show) !=
			     screen->request.stills;
	if (doubt != screen->stills_in_doubt)
		alarm_set(screen->stills_alarm, doubt ? monotonic_us() + STILLS_PATIENCE : NEVER);
	screen->stills_in_doubt = doubt;
}

static bool watch_real_screens(struct screen *screen)
{
	if (screen->hotplug || screen->request.settings->output != OUTPUT_SCREEN)
		return true;
	screen->hotplug = device_watch_create(
		screen->loop, (const char *[]){ "drm", "graphics", NULL }, on_hotplug, screen);
	screen->terminal =
		terminal_create(screen->loop, (struct hook){ on_terminal_switched, screen });
	return screen->hotplug && screen->terminal;
}

struct screen *screen_create(sd_event *loop, const struct show_setup *setup, struct hook changed)
{
	struct screen *screen = malloc(sizeof(*screen));
	if (!screen)
		return NULL;
	*screen = (struct screen){
		loop,
		changed,
		.settings = setup->settings,
		.request = output_request_make(settings_values(setup->settings, &display_section),
					       stills_expected(setup->settings, setup->scene)),
		.look_alarm = alarm_create(loop, on_look, screen),
		.stills_alarm = alarm_create(loop, on_stills_alarm, screen),
	};
	if (companion_find(PREVIEW_FILE, screen->preview_path))
		screen->request.preview_path = screen->preview_path;
	if (watch_real_screens(screen))
		screen->presenter = presenter_create(
			loop, setup, (struct presenter_listener){ on_presenter_failed, screen });
	if (!screen->presenter || !screen->look_alarm || !screen->stills_alarm) {
		screen_destroy(screen);
		return NULL;
	}
	look_afresh(screen);
	return screen;
}

void screen_destroy(struct screen *screen)
{
	if (!screen)
		return;
	controls_destroy(screen->controls);
	if (screen->output)
		release_output(screen);
	window_close(screen->request.window);
	terminal_destroy(screen->terminal);
	sd_event_source_disable_unref(screen->look_alarm);
	sd_event_source_disable_unref(screen->stills_alarm);
	sd_device_monitor_unref(screen->hotplug);
	presenter_destroy(screen->presenter);
	free(screen);
}

void screen_reload(struct screen *screen, const struct settings *settings)
{
	const struct display_settings *before = screen->request.settings;
	struct programme *programme = presenter_programme(screen->presenter);
	screen->settings = settings;
	screen->request.settings = settings_values(settings, &display_section);
	if (display_needs_new_output(*before, screen->request.settings)) {
		history_forget_refusals(&screen->request.history);
		screen->output_is_unwanted = screen->output;
		watch_real_screens(screen);
		look_afresh(screen);
	}
	if (!screen->output || screen->output_is_unwanted) {
		programme_reload(programme, settings, NULL);
	} else {
		struct view view = output_view(screen->output);
		programme_reload(programme, settings, &view);
	}
	if (screen->controls && before->output == screen->request.settings->output)
		fit_controls(screen);
	screen_notice_item(screen);
}

void screen_divert_input(struct screen *screen, struct input_listener listener)
{
	screen->input = listener;
}

/* With no picture, only what ends a press goes through. */
void screen_event(struct screen *screen, const struct event *event)
{
	bool ends = event->type == EVENT_TOUCH_UP || event->type == EVENT_TOUCH_CANCEL ||
		    event->type == EVENT_BUTTON_UP || event->type == EVENT_KEY_UP;
	if ((screen->output || ends) && programme_show(presenter_programme(screen->presenter)))
		actions_take(screen->presenter, screen->settings, event);
}

void screen_set_lit(struct screen *screen, bool lit)
{
	screen->dark = !lit;
	if (lit)
		programme_catch_up(presenter_programme(screen->presenter));
	if (lit ? can_keep_output(screen) : screen->output != NULL)
		use_output(screen);
	else
		screen->output_is_unwanted = screen->output;
	if (!screen->output || screen->output_is_unwanted || screen->output->provisional)
		look_afresh(screen);
}

const char *screen_status(const struct screen *screen)
{
	return *screen->status ? screen->status : "looking for a screen";
}

const struct output *screen_output(const struct screen *screen)
{
	return screen->output;
}

struct presenter *screen_presenter(const struct screen *screen)
{
	return screen->presenter;
}

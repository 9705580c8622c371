#include "daemon/controls.h"

#include <fcntl.h>
#include <linux/input-event-codes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/log.h"
#include "base/quantity.h"
#include "daemon/clock.h"
#include "input/input.h"
#include "input/keys.h"
#include "output/window.h"

#define WINDOW_POLL (10 * MILLISECOND)

struct controls {
	sd_event *loop;
	struct controls_setup setup;
	struct interpreter interpreter;
	struct input *input;
	sd_event_source *sources[2];
	/* An event may end them, as when it wakes a screen that then fails. That has to wait. */
	bool dispatching, ended;
	bool stops_at_ctrl_c;
	int ctrl_keys_held, alt_keys_held;
};

/* Any terminal counts: on the console too, sudo puts a pseudo-terminal in between. */
static bool has_terminal(void)
{
	int fd = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd >= 0)
		close(fd);
	return fd >= 0;
}

/* 0 for any other key. */
static int function_key_number(int key)
{
	if (key >= KEY_F1 && key <= KEY_F10)
		return key - KEY_F1 + 1;
	return key == KEY_F11 ? 11 : key == KEY_F12 ? 12 : 0;
}

/* The console cannot hear the keys, so this stands in for it. Returns whether it used the key. */
static bool take_chord(struct controls *controls, int key, bool down)
{
	if (key == KEY_LEFTCTRL || key == KEY_RIGHTCTRL)
		controls->ctrl_keys_held += down ? 1 : -1;
	if (key == KEY_LEFTALT || key == KEY_RIGHTALT)
		controls->alt_keys_held += down ? 1 : -1;
	if (!down || controls->ctrl_keys_held <= 0 || controls->setup.locked)
		return false;
	if (key == KEY_C && controls->stops_at_ctrl_c)
		return sd_event_exit(controls->loop, 0) >= 0;
	if (controls->alt_keys_held <= 0 || !function_key_number(key) || !controls->setup.terminal)
		return false;
	terminal_switch(controls->setup.terminal, function_key_number(key));
	return true;
}

static void on_event(void *data, const struct event *event)
{
	struct controls *controls = data;
	bool down = event->type == EVENT_KEY_DOWN;
	if (!(down || event->type == EVENT_KEY_UP) || !take_chord(controls, event->key, down))
		controls->setup.listener.event(controls->setup.listener.data, event);
}

static int on_readable(sd_event_source *source, int fd, uint32_t events, void *data)
{
	(void)source, (void)fd, (void)events;
	struct controls *controls = data;
	controls->dispatching = true;
	input_dispatch(controls->input);
	controls->dispatching = false;
	if (controls->ended)
		controls_destroy(controls);
	return 0;
}

static void interpret(struct interpreter *interpreter, const struct window_input *input)
{
	const struct event *event = &input->event;
	double x = (double)event->position.x / POSITION_MAX;
	double y = (double)event->position.y / POSITION_MAX;
	if (input->key_name) {
		int key = key_from_name(span_of(input->key_name));
		if (key > 0)
			interpreter_key(interpreter, key, event->type == EVENT_KEY_DOWN);
	} else if (event->type == EVENT_POINTER) {
		interpreter_move_to(interpreter, x, y);
	} else if (event->type == EVENT_BUTTON_DOWN || event->type == EVENT_BUTTON_UP) {
		interpreter_button(interpreter, event->type == EVENT_BUTTON_DOWN);
	} else if (event->type == EVENT_SCROLL) {
		interpreter_scroll(interpreter, (double)event->amount / SCROLL_NOTCH);
	} else {
		interpreter_touch(interpreter, event->type, event->finger, x, y);
	}
}

static int on_window_poll(sd_event_source *source, uint64_t at_us, void *data)
{
	(void)at_us;
	struct controls *controls = data;
	struct window_input input;
	for (enum window_news news; (news = window_next(controls->setup.window, &input));) {
		if (news == WINDOW_CLOSED)
			sd_event_exit(controls->loop, 0);
		else if (news == WINDOW_RESIZED)
			hook_call(controls->setup.resized);
		else
			interpret(&controls->interpreter, &input);
	}
	alarm_set(source, monotonic_us() + WINDOW_POLL);
	return 0;
}

static bool watch_window(struct controls *controls)
{
	controls->stops_at_ctrl_c = true;
	controls->sources[0] = alarm_create(controls->loop, on_window_poll, controls);
	if (controls->sources[0])
		alarm_set(controls->sources[0], 0);
	return controls->sources[0];
}

/* On the service's own terminal keys reach no login anyway, and logind still hears them all. */
static bool watch_devices(struct controls *controls)
{
	bool own = terminal_is_own(controls->setup.terminal);
	enum seat_access access = own ? SEAT_SHARED : SEAT_GRAB_KEYBOARDS;
	controls->stops_at_ctrl_c = !own && has_terminal();
	struct input *input = controls->input = input_create(
		&controls->interpreter, controls->setup.locked ? SEAT_GRAB_ALL : access);
	if (!input ||
	    sd_event_add_io(controls->loop, &controls->sources[0], input_fd(input), EPOLLIN,
			    on_readable, controls) < 0 ||
	    sd_event_add_io(controls->loop, &controls->sources[1], input_knobs_fd(input), EPOLLIN,
			    on_readable, controls) < 0) {
		log_warning("libinput did not start, so input is ignored; check that udev runs");
		return false;
	}
	return true;
}

bool controls_adapt(struct controls *controls, const struct controls_setup *setup)
{
	struct interpreter *interpreter = &controls->interpreter;
	interpreter->settings = *setup->settings;
	interpreter->mouse.view = setup->view;
	/* A touch panel's faults are not the desktop's. */
	if (setup->window)
		interpreter->settings = (struct input_settings){ { MILLION, 0, 0, 0, MILLION, 0 },
								 .mouse = setup->settings->mouse };
	return setup->locked == controls->setup.locked && setup->window == controls->setup.window;
}

struct controls *controls_create(sd_event *loop, const struct controls_setup *setup)
{
	struct controls *controls = malloc(sizeof *controls);
	if (!controls)
		return NULL;
	*controls = (struct controls){ loop, .setup = *setup };
	interpreter_init(&controls->interpreter, setup->settings, &setup->view,
			 (struct input_listener){ on_event, controls });
	controls_adapt(controls, setup);
	if (setup->window ? watch_window(controls) : watch_devices(controls))
		return controls;
	controls_destroy(controls);
	return NULL;
}

void controls_destroy(struct controls *controls)
{
	if (!controls)
		return;
	controls->ended = true;
	if (controls->dispatching)
		return;
	sd_event_source_disable_unref(controls->sources[0]);
	sd_event_source_disable_unref(controls->sources[1]);
	input_destroy(controls->input);
	free(controls);
}

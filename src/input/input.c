#include "input/input.h"

#include <stdlib.h>

#include "base/log.h"
#include "input/knobs.h"

/* Fingers on a touchpad scroll by pixels; this many count as one notch of a wheel. */
#define PIXELS_PER_NOTCH 120.0

struct input {
	struct interpreter *interpreter;
	struct libinput *seat;
	struct knobs *knobs;
};

static void on_touch(struct input *input, struct libinput_event *source, enum event_type type)
{
	struct libinput_event_touch *touch = libinput_event_get_touch_event(source);
	bool placed = type == EVENT_TOUCH_DOWN || type == EVENT_TOUCH_MOVE;
	interpreter_touch(input->interpreter, type, libinput_event_touch_get_seat_slot(touch),
			  placed ? libinput_event_touch_get_x_transformed(touch, 1) : 0,
			  placed ? libinput_event_touch_get_y_transformed(touch, 1) : 0);
}

static void on_relative_motion(struct input *input, struct libinput_event_pointer *pointer)
{
	interpreter_move_by(input->interpreter, libinput_event_pointer_get_dx(pointer),
			    libinput_event_pointer_get_dy(pointer));
}

static void on_absolute_motion(struct input *input, struct libinput_event_pointer *pointer)
{
	interpreter_move_to(input->interpreter,
			    libinput_event_pointer_get_absolute_x_transformed(pointer, 1),
			    libinput_event_pointer_get_absolute_y_transformed(pointer, 1));
}

static void on_button(struct input *input, struct libinput_event_pointer *pointer)
{
	interpreter_button(input->interpreter, libinput_event_pointer_get_button_state(pointer) ==
						       LIBINPUT_BUTTON_STATE_PRESSED);
}

static void on_scroll(struct input *input, struct libinput_event *source)
{
	const enum libinput_pointer_axis axis = LIBINPUT_POINTER_AXIS_SCROLL_VERTICAL;
	struct libinput_event_pointer *pointer = libinput_event_get_pointer_event(source);
	if (!libinput_event_pointer_has_axis(pointer, axis))
		return;
	double notches =
		libinput_event_get_type(source) == LIBINPUT_EVENT_POINTER_SCROLL_WHEEL
			? libinput_event_pointer_get_scroll_value_v120(pointer, axis) / 120
			: libinput_event_pointer_get_scroll_value(pointer, axis) / PIXELS_PER_NOTCH;
	interpreter_scroll(input->interpreter, notches);
}

/* A key that is held on two keyboards goes down once and comes up once. */
static void on_key(struct input *input, struct libinput_event_keyboard *key)
{
	bool down = libinput_event_keyboard_get_key_state(key) == LIBINPUT_KEY_STATE_PRESSED;
	if (libinput_event_keyboard_get_seat_key_count(key) == (down ? 1U : 0U))
		interpreter_key(input->interpreter, (int)libinput_event_keyboard_get_key(key),
				down);
}

static void translate(struct input *input, struct libinput_event *event)
{
	switch (libinput_event_get_type(event)) {
	case LIBINPUT_EVENT_DEVICE_ADDED:
		log_info("reading %s", seat_describe(libinput_event_get_device(event)).text);
		break;
	case LIBINPUT_EVENT_TOUCH_DOWN:
		on_touch(input, event, EVENT_TOUCH_DOWN);
		break;
	case LIBINPUT_EVENT_TOUCH_MOTION:
		on_touch(input, event, EVENT_TOUCH_MOVE);
		break;
	case LIBINPUT_EVENT_TOUCH_UP:
		on_touch(input, event, EVENT_TOUCH_UP);
		break;
	case LIBINPUT_EVENT_TOUCH_CANCEL:
		on_touch(input, event, EVENT_TOUCH_CANCEL);
		break;
	case LIBINPUT_EVENT_POINTER_MOTION:
		on_relative_motion(input, libinput_event_get_pointer_event(event));
		break;
	case LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE:
		on_absolute_motion(input, libinput_event_get_pointer_event(event));
		break;
	case LIBINPUT_EVENT_POINTER_BUTTON:
		on_button(input, libinput_event_get_pointer_event(event));
		break;
	case LIBINPUT_EVENT_POINTER_SCROLL_WHEEL:
	case LIBINPUT_EVENT_POINTER_SCROLL_FINGER:
	case LIBINPUT_EVENT_POINTER_SCROLL_CONTINUOUS:
		on_scroll(input, event);
		break;
	case LIBINPUT_EVENT_KEYBOARD_KEY:
		on_key(input, libinput_event_get_keyboard_event(event));
		break;
	default:
		break;
	}
}

static void translate_queued(struct input *input)
{
	struct libinput_event *event;
	while ((event = libinput_get_event(input->seat))) {
		translate(input, event);
		libinput_event_destroy(event);
	}
}

struct input *input_create(struct interpreter *interpreter, enum seat_access access)
{
	struct input *input = malloc(sizeof(*input));
	if (!input)
		return NULL;
	*input =
		(struct input){ interpreter, seat_open(access), knobs_create(interpreter, access) };
	if (input->seat && input->knobs) {
		/* Nothing has been read yet, so these only announce the devices. */
		translate_queued(input);
		return input;
	}
	libinput_unref(input->seat);
	knobs_destroy(input->knobs);
	free(input);
	return NULL;
}

void input_destroy(struct input *input)
{
	if (!input)
		return;
	libinput_suspend(input->seat);
	translate_queued(input);
	libinput_unref(input->seat);
	knobs_destroy(input->knobs);
	free(input);
}

int input_fd(const struct input *input)
{
	return libinput_get_fd(input->seat);
}

int input_knobs_fd(const struct input *input)
{
	return knobs_fd(input->knobs);
}

void input_dispatch(struct input *input)
{
	knobs_dispatch(input->knobs);
	libinput_dispatch(input->seat);
	translate_queued(input);
}

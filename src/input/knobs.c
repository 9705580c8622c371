#include "input/knobs.h"

#include <errno.h>
#include <fcntl.h>
#include <libudev.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/log.h"
#include "base/maths.h"

#define MOST_KNOBS 16

struct knob {
	struct libevdev *device;
	char name[16];
	/* Of an absolute axis. */
	int position;
};

struct knobs {
	struct interpreter *interpreter;
	enum seat_access access;
	struct udev *udev;
	struct udev_monitor *monitor;
	int poll_fd;
	int count;
	struct knob knobs[MOST_KNOBS];
};

static int count_codes(const struct libevdev *device, unsigned type, unsigned first, unsigned last)
{
	int count = 0;
	for (unsigned code = first; code <= last; code++)
		count += libevdev_has_event_code(device, type, code);
	return count;
}

static int count_turning_axes(const struct libevdev *device)
{
	return count_codes(device, EV_REL, 0, REL_MISC) + count_codes(device, EV_ABS, 0, ABS_WHEEL);
}

/* The absolute axes past the wheel are sensors, and the chatter of USB gadgets. */
bool knob_is_usable(const struct libevdev *device)
{
	int axes = count_turning_axes(device);
	return !count_codes(device, EV_ABS, ABS_WHEEL + 1, ABS_MAX) &&
	       (axes == 1 || (axes == 0 && count_codes(device, EV_KEY, 0, KEY_MAX)));
}

/* The kernel's rotary-encoder driver gives its number of steps as the maximum, and wraps there. */
int knob_steps(const struct input_absinfo *axis, int from, int to)
{
	int64_t steps = (int64_t)to - from, round = (int64_t)axis->maximum - axis->minimum;
	if (round > 2 && 2 * llabs(steps) > round) {
		round += llabs(steps) >= round;
		steps += steps > 0 ? -round : round;
	}
	return (int)steps;
}

static bool is_left_by_libinput(struct udev_device *device)
{
	static const char *const tags[] = {
		"ID_INPUT_KEY",      "ID_INPUT_KEYBOARD",      "ID_INPUT_MOUSE",
		"ID_INPUT_TOUCHPAD", "ID_INPUT_TOUCHSCREEN",   "ID_INPUT_TABLET",
		"ID_INPUT_SWITCH",   "ID_INPUT_ACCELEROMETER", "LIBINPUT_IGNORE_DEVICE",
	};
	bool left = udev_device_get_is_initialized(device);
	for (int i = 0; i < COUNT_OF(tags); i++) {
		const char *value = udev_device_get_property_value(device, tags[i]);
		left &= !value || strcmp(value, "0") == 0;
	}
	return left;
}

bool knobs_describe(const struct knobs *knobs, int index, struct device_description *description)
{
	if (index >= knobs->count)
		return false;
	const struct knob *knob = &knobs->knobs[index];
	snprintf(description->text, sizeof description->text, "%s: %s (%s)", knob->name,
		 libevdev_get_name(knob->device),
		 count_turning_axes(knob->device) ? "encoder" : "buttons");
	return true;
}

static bool has_room_for(const struct knobs *knobs, const char *name)
{
	for (int i = 0; i < knobs->count; i++)
		if (strcmp(knobs->knobs[i].name, name) == 0)
			return false;
	return knobs->count < MOST_KNOBS;
}

static void add_if_knob(struct knobs *knobs, struct udev_device *node)
{
	const char *name = udev_device_get_sysname(node), *path = udev_device_get_devnode(node);
	if (!name || !path || strncmp(name, "event", strlen("event")) != 0 ||
	    !is_left_by_libinput(node) || !has_room_for(knobs, name))
		return;
	struct knob knob = { 0 };
	int fd = seat_open_device(path, O_RDONLY | O_NONBLOCK, knobs->access);
	if (fd < 0)
		return;
	if (libevdev_new_from_fd(fd, &knob.device) != 0 || !knob_is_usable(knob.device) ||
	    epoll_ctl(knobs->poll_fd, EPOLL_CTL_ADD, fd,
		      &(struct epoll_event){ .events = EPOLLIN })) {
		libevdev_free(knob.device);
		close(fd);
		return;
	}
	snprintf(knob.name, sizeof knob.name, "%s", name);
	for (unsigned code = 0; code <= ABS_WHEEL; code++)
		libevdev_fetch_event_value(knob.device, EV_ABS, code, &knob.position);
	knobs->knobs[knobs->count++] = knob;
	struct device_description description;
	if (knobs->interpreter && knobs_describe(knobs, knobs->count - 1, &description))
		log_info("reading %s", description.text);
}

static void remove_knob(struct knobs *knobs, struct knob *knob)
{
	for (int code = 0; knobs->interpreter && code <= KEY_MAX; code++)
		if (libevdev_get_event_value(knob->device, EV_KEY, code))
			interpreter_key(knobs->interpreter, code, false);
	close(libevdev_get_fd(knob->device));
	libevdev_free(knob->device);
	*knob = knobs->knobs[--knobs->count];
}

static void translate(struct interpreter *interpreter, struct knob *knob,
		      const struct input_event *event)
{
	enum { REPEAT = 2 };
	if (event->type == EV_KEY && event->value != REPEAT) {
		interpreter_key(interpreter, event->code, event->value);
	} else if (event->type == EV_REL && event->code <= REL_MISC) {
		interpreter_turn(interpreter, event->value);
	} else if (event->type == EV_ABS) {
		interpreter_turn(interpreter,
				 knob_steps(libevdev_get_abs_info(knob->device, event->code),
					    knob->position, event->value));
		knob->position = event->value;
	}
}

/*
 * Returns false once the device has gone. After the kernel has dropped events, libevdev makes up
 * those that lead to the present position and buttons.
 */
static bool read_knob(struct interpreter *interpreter, struct knob *knob)
{
	for (bool syncing = false;;) {
		struct input_event event;
		int status = libevdev_next_event(
			knob->device, syncing ? LIBEVDEV_READ_FLAG_SYNC : LIBEVDEV_READ_FLAG_NORMAL,
			&event);
		if (status >= 0)
			translate(interpreter, knob, &event);
		else if (status != -EAGAIN || !syncing)
			return status == -EAGAIN;
		syncing = status == LIBEVDEV_READ_STATUS_SYNC;
	}
}

void knobs_dispatch(struct knobs *knobs)
{
	/* First those that have gone, as a new one may have taken the name. */
	for (int i = knobs->count - 1; i >= 0; i--)
		if (!read_knob(knobs->interpreter, &knobs->knobs[i]))
			remove_knob(knobs, &knobs->knobs[i]);
	for (struct udev_device *node; (node = udev_monitor_receive_device(knobs->monitor));) {
		if (strcmp(udev_device_get_action(node), "add") == 0)
			add_if_knob(knobs, node);
		udev_device_unref(node);
	}
}

static void add_those_present(struct knobs *knobs)
{
	struct udev_enumerate *all = udev_enumerate_new(knobs->udev);
	udev_enumerate_add_match_subsystem(all, "input");
	udev_enumerate_add_match_sysname(all, "event*");
	udev_enumerate_scan_devices(all);
	for (struct udev_list_entry *entry = udev_enumerate_get_list_entry(all); entry;
	     entry = udev_list_entry_get_next(entry)) {
		struct udev_device *node =
			udev_device_new_from_syspath(knobs->udev, udev_list_entry_get_name(entry));
		if (node)
			add_if_knob(knobs, node);
		udev_device_unref(node);
	}
	udev_enumerate_unref(all);
}

struct knobs *knobs_create(struct interpreter *interpreter, enum seat_access access)
{
	struct knobs *knobs = malloc(sizeof *knobs);
	if (!knobs)
		return NULL;
	*knobs = (struct knobs){ interpreter, access, udev_new(),
				 .poll_fd = epoll_create1(EPOLL_CLOEXEC) };
	knobs->monitor = udev_monitor_new_from_netlink(knobs->udev, "udev");
	if (!knobs->monitor ||
	    udev_monitor_filter_add_match_subsystem_devtype(knobs->monitor, "input", NULL) < 0 ||
	    udev_monitor_enable_receiving(knobs->monitor) < 0 ||
	    epoll_ctl(knobs->poll_fd, EPOLL_CTL_ADD, udev_monitor_get_fd(knobs->monitor),
		      &(struct epoll_event){ .events = EPOLLIN })) {
		knobs_destroy(knobs);
		return NULL;
	}
	add_those_present(knobs);
	return knobs;
}

void knobs_destroy(struct knobs *knobs)
{
	if (!knobs)
		return;
	while (knobs->count)
		remove_knob(knobs, knobs->knobs);
	udev_monitor_unref(knobs->monitor);
	udev_unref(knobs->udev);
	close(knobs->poll_fd);
	free(knobs);
}

int knobs_fd(const struct knobs *knobs)
{
	return knobs->poll_fd;
}

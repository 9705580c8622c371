/*
 * Preloaded into the daemon, it makes one of its calls to libdrm, libinput, libevdev or udev fail.
 * A call is known by the function's name and its last callers. The first that is known as $FAIL
 * fails; without that variable, each is listed on standard output.
 */
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* fails() and the wrapper. */
#define OWN_FRAMES 2
/* Enough to tell one property from another. */
#define CALLERS 3

static bool fails(const char *name)
{
	static bool spent;
	char *frames[OWN_FRAMES + CALLERS];
	struct dl_find_object program;
	if (spent || _dl_find_object(_r_debug.r_map->l_ld, &program) != 0)
		return false;
	char *start = program.dlfo_map_start, *end = program.dlfo_map_end;
	int count = backtrace((void **)frames, OWN_FRAMES + CALLERS);
	char call[128];
	int length = snprintf(call, sizeof call, "%s", name), i = OWN_FRAMES;
	for (; i < count && frames[i] >= start && frames[i] < end; i++)
		length += snprintf(call + length, sizeof call - length, " %#tx",
				   frames[i] - start - 1);
	/* A library's calls to itself are its own affair. */
	if (i == OWN_FRAMES)
		return false;
	const char *chosen = getenv("FAIL");
	spent = chosen && strcmp(call, chosen) == 0;
	if (spent || !chosen)
		dprintf(STDOUT_FILENO, "%s\n", call);
	return spent;
}

/* Every argument here travels as a machine word, and a function ignores those that it lacks. */
#define WORDS long a, long b, long c, long d, long e, long f, long g, long h, long i
#define FALLIBLE(name, result)                                                                     \
	long name(WORDS)                                                                           \
	{                                                                                          \
		static long (*real)(WORDS);                                                        \
		if (!real)                                                                         \
			real = dlsym(RTLD_NEXT, #name);                                            \
		if (!fails(#name))                                                                 \
			return real(a, b, c, d, e, f, g, h, i);                                    \
		errno = ENOMEM;                                                                    \
		return result;                                                                     \
	}

FALLIBLE(drmGetCap, -1)
FALLIBLE(drmGetVersion, 0)
FALLIBLE(drmHandleEvent, -1)
FALLIBLE(drmIoctl, -1)
FALLIBLE(drmIsKMS, 0)
FALLIBLE(drmIsMaster, 0)
FALLIBLE(drmModeAddFB2, -ENOMEM)
FALLIBLE(drmModeAtomicAddProperty, -ENOMEM)
FALLIBLE(drmModeAtomicAlloc, 0)
FALLIBLE(drmModeAtomicCommit, -ENOMEM)
FALLIBLE(drmModeConnectorGetPossibleCrtcs, 0)
FALLIBLE(drmModeConnectorSetProperty, -ENOMEM)
FALLIBLE(drmModeCreateDumbBuffer, -ENOMEM)
FALLIBLE(drmModeCreatePropertyBlob, -ENOMEM)
FALLIBLE(drmModeGetConnector, 0)
FALLIBLE(drmModeGetConnectorTypeName, 0)
FALLIBLE(drmModeGetPlane, 0)
FALLIBLE(drmModeGetPlaneResources, 0)
FALLIBLE(drmModeGetProperty, 0)
FALLIBLE(drmModeGetResources, 0)
FALLIBLE(drmModeMapDumbBuffer, -ENOMEM)
FALLIBLE(drmModeObjectGetProperties, 0)
FALLIBLE(drmModePageFlip, -ENOMEM)
FALLIBLE(drmModeSetCrtc, -ENOMEM)
FALLIBLE(drmModeSetCursor, -ENOMEM)
FALLIBLE(drmSetClientCap, -1)

FALLIBLE(libinput_dispatch, -ENOMEM)
FALLIBLE(libinput_udev_assign_seat, -1)
FALLIBLE(libinput_udev_create_context, 0)
FALLIBLE(libevdev_grab, -ENOMEM)
FALLIBLE(libevdev_new_from_fd, -ENOMEM)
FALLIBLE(libevdev_next_event, -ENOMEM)

FALLIBLE(sd_device_monitor_attach_event, -ENOMEM)
FALLIBLE(sd_device_monitor_filter_add_match_subsystem_devtype, -ENOMEM)
FALLIBLE(sd_device_monitor_new, -ENOMEM)
FALLIBLE(sd_device_monitor_start, -ENOMEM)
FALLIBLE(udev_device_get_devnode, 0)
FALLIBLE(udev_device_get_sysname, 0)
FALLIBLE(udev_device_new_from_syspath, 0)
FALLIBLE(udev_enumerate_new, 0)
FALLIBLE(udev_enumerate_scan_devices, -ENOMEM)
FALLIBLE(udev_monitor_enable_receiving, -ENOMEM)
FALLIBLE(udev_monitor_filter_add_match_subsystem_devtype, -ENOMEM)
FALLIBLE(udev_monitor_new_from_netlink, 0)
FALLIBLE(udev_new, 0)

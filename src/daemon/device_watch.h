/* udev's news of devices. Unlike the kernel's, it comes when a device has its permissions. */
#pragma once

#include <systemd/sd-device.h>

/* `subsystems` ends with NULL. Returns NULL on failure. sd_device_monitor_unref() ends it. */
sd_device_monitor *device_watch_create(sd_event *loop, const char *const *subsystems,
				       sd_device_monitor_handler_t heard, void *data);

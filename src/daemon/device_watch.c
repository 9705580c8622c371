#include "daemon/device_watch.h"

sd_device_monitor *device_watch_create(sd_event *loop, const char *const *subsystems,
				       sd_device_monitor_handler_t heard, void *data)
{
	sd_device_monitor *monitor = NULL;
	int status = sd_device_monitor_new(&monitor);
	for (const char *const *name = subsystems; *name && status >= 0; name++)
		status = sd_device_monitor_filter_add_match_subsystem_devtype(monitor, *name, NULL);
	if (status < 0 || sd_device_monitor_attach_event(monitor, loop) < 0 ||
	    sd_device_monitor_start(monitor, heard, data) < 0)
		return sd_device_monitor_unref(monitor);
	/* A burst is heard to its end before any alarm that it sets, and so costs one probe. */
	sd_event_source_set_priority(sd_device_monitor_get_event_source(monitor),
				     SD_EVENT_PRIORITY_IMPORTANT);
	return monitor;
}

#include "daemon/power/power_settings.h"

#include "base/duration.h"
#include "base/maths.h"
#include "show/show_settings.h"

static const struct setting settings[] = {
	{ "hours", SETTING_CUSTOM, offsetof(struct power_settings, hours), "always",
	  .help = "When the screen is on.", .syntax = &timetable_syntax },
	{ "idle", SETTING_DURATION, offsetof(struct power_settings, idle_us), "0", 0, 24 * HOUR,
	  .help = "Within its hours, the screen goes off when nobody has been there for this long. "
		  "With 0 it stays on." },
	{ "wake", SETTING_DURATION, offsetof(struct power_settings, wake_us), "5m", 0, 24 * HOUR,
	  .help = "Outside its hours, or once switched off, how long a touch, a key, a motion "
		  "sensor or turning the TV on wakes the screen for. With 0 nothing does." },
	{ "brightness", SETTING_PERCENT, offsetof(struct power_settings, brightness), "100%", 1,
	  100,
	  .help = "Of the backlight. On a screen that has none to set, the picture is darkened." },
	{ "night_brightness", SETTING_PERCENT, offsetof(struct power_settings, night_brightness),
	  "100%", 1, 100, .help = "The most that the brightness may be during show.night." },
	{ "backlight", SETTING_PATH, offsetof(struct power_settings, backlight), "",
	  .help = "The screen's folder in /sys/class/backlight. Without it, a built-in panel takes "
		  "the first there." },
	{ "cec", SETTING_SWITCH, offsetof(struct power_settings, cec), "yes",
	  .help = "Whether to switch the TV with the screen, select this input and obey the TV's "
		  "remote, through HDMI-CEC." },
	{ "cec_device", SETTING_PATH, offsetof(struct power_settings, cec_device), "",
	  .help = "Such as /dev/cec1. Without it, nodal takes the one of the screen's HDMI port." },
	{ 0 },
};

const struct section power_section = { "power", sizeof(struct power_settings), settings };

bool power_is_in_hours(const struct power_settings *power, int64_t local_us)
{
	return (!local_us && timetable_needs_clock(&power->hours)) ||
	       timetable_covers(&power->hours, local_us / MINUTE);
}

int power_brightness(const struct settings *all, int64_t local_us)
{
	const struct power_settings *power = settings_values(all, &power_section);
	return min_int(power->brightness,
		       show_is_night(all, local_us) ? power->night_brightness : 100);
}

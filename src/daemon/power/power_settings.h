/* When the screen is on, how bright it is, and what is switched with it. */
#pragma once

#include "base/settings.h"
#include "base/timetable.h"

struct power_settings {
	struct timetable hours;
	/* 0 turns each off. */
	int64_t idle_us, wake_us;
	int brightness, night_brightness;
	struct setting_text backlight;
	bool cec;
	struct setting_text cec_device;
};

extern const struct section power_section;

/* `local_us` is as show_set_clock() takes it. While the time is not known, it is within hours. */
bool power_is_in_hours(const struct power_settings *power, int64_t local_us);
/* In percent. */
int power_brightness(const struct settings *all, int64_t local_us);

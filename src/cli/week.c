#include "cli/week.h"

#include <string.h>
#include <time.h>

#include "base/log.h"
#include "base/setting_problem.h"
#include "daemon/power/power_settings.h"
#include "show/show_settings.h"

#define DAY (24 * HOUR)

struct week {
	const struct settings *settings;
	const struct show_settings *show;
	const struct power_settings *power;
	/* Those of each item. */
	struct settings *items[SETTINGS_MAX_HEADINGS];
};

/* Returns whether any is due. */
static bool add_due(const struct week *week, const struct setting_list *list, int64_t local_us,
		    struct setting_problem *line)
{
	int count = 0;
	for (int i = 0; i < list->count; i++)
		if (show_is_due(week->items[list->items[i]], local_us))
			problem_add(line, "%s%s", count++ ? ", " : "",
				    settings_item_names(week->settings)[list->items[i]]);
	return count > 0;
}

static void describe(const struct week *week, int64_t local_us, struct setting_problem *line)
{
	line->text[0] = 0;
	if (!power_is_in_hours(week->power, local_us)) {
		problem_add(line, "the screen is off");
		return;
	}
	if (!add_due(week, &week->show->play, local_us, line)) {
		problem_add(line, "nothing is due, so ");
		if (!add_due(week, &week->show->fallback, local_us, line))
			problem_add(line, "%s", scene_types[0]->section->name);
	}
	if (show_is_night(week->settings, local_us))
		problem_add(line, " (night)");
	int brightness = power_brightness(week->settings, local_us);
	if (brightness < 100)
		problem_add(line, ", at %d%% brightness", brightness);
}

static void print_day(const struct week *week, int64_t start_us)
{
	char heading[32];
	struct tm day;
	strftime(heading, sizeof heading, "%A %F", gmtime_r(&(time_t){ start_us / SECOND }, &day));
	printf("  %s\n", heading);
	struct setting_problem last = { "" }, line;
	for (int minute = 0; minute < MINUTES_IN_DAY; minute++) {
		describe(week, start_us + minute * MINUTE, &line);
		if (strcmp(line.text, last.text) == 0)
			continue;
		printf("    %02d:%02d  %s\n", minute / 60, minute % 60, line.text);
		last = line;
	}
}

bool print_week(const struct settings *settings, int64_t local_us)
{
	struct week week = { settings, .show = settings_values(settings, &show_section),
			     settings_values(settings, &power_section) };
	bool whole = true,
	     timed = timetable_needs_clock(&week.show->night) || !week.power->hours.always;
	for (int i = 0; whole && settings_item_names(settings)[i]; i++) {
		week.items[i] = settings_of_item(settings, i);
		whole = week.items[i];
		timed |= whole && !show_is_due(week.items[i], 0);
	}
	if (!whole)
		log_error("out of memory");
	else if (timed)
		puts("\nThe week, by this machine's clock:");
	for (int day = 0; whole && timed && day < 7; day++)
		print_day(&week, (local_us / DAY + day) * DAY);
	for (int i = 0; i < SETTINGS_MAX_HEADINGS; i++)
		settings_destroy(week.items[i]);
	return whole;
}

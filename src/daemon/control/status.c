#include "daemon/control/status.h"

#include <unistd.h>

#include "base/log.h"
#include "base/setting_problem.h"
#include "daemon/clock.h"
#include "daemon/thermometer.h"
#include "media/utf8.h"

#define RECENT_PROBLEMS 10

struct setting_problem status_summary(const struct station *station)
{
	struct setting_problem summary = { "" };
	problem_add(&summary, "%s", screen_status(station->screen));
	const struct show *show = programme_show(station->programme);
	static const char *const reasons[] = { [DARK_OUT_OF_HOURS] = "outside its hours",
					       [DARK_IDLE] = "nobody is there",
					       [DARK_BY_ORDER] = "switched off" };
	enum darkness darkness = power_state(station->power).darkness;
	if (darkness) {
		problem_add(&summary, ": %s", reasons[darkness]);
	} else if (show && screen_output(station->screen)) {
		struct show_place place = show_place(show);
		problem_add(&summary, ": %s%s", place.item,
			    place.paused   ? ", paused"
			    : place.pinned ? ", pinned"
					   : "");
	}
	if (keeper_problem(station->keeper))
		problem_add(&summary, "; the settings file is not in use: %s",
			    keeper_problem(station->keeper));
	return summary;
}

static json_object *tenths(double value)
{
	char text[32];
	snprintf(text, sizeof text, "%.1f", value);
	return json_object_new_double_s(value, text);
}

json_object *status_text(const char *text)
{
	if (!text)
		return NULL;
	struct setting_problem valid = { "" };
	problem_add(&valid, "%s", text);
	mend_utf8(valid.text);
	return json_object_new_string(valid.text);
}

static double resident_mb(void)
{
	char line[128] = "", *resident;
	FILE *file = fopen("/proc/self/statm", "re");
	if (!file)
		return 0;
	bool read = fgets(line, sizeof line, file);
	fclose(file);
	strtol(line, &resident, 10);
	return read ? strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE) / 1e6 : 0;
}

static void add_show(json_object *status, const struct station *station)
{
	const struct show *show = programme_show(station->programme);
	struct show_place place = show ? show_place(show) : (struct show_place){ 0 };
	json_object_object_add(status, "item", status_text(show ? place.item : NULL));
	json_object_object_add(status, "paused", json_object_new_boolean(place.paused));
	json_object_object_add(status, "pinned", json_object_new_boolean(place.pinned));
	json_object *items = json_object_new_array();
	for (const char *const *name = settings_item_names(station->settings); *name; name++)
		json_object_array_add(items, status_text(*name));
	json_object_object_add(status, "items", items);
}

static void add_screen(json_object *status, const struct station *station)
{
	const struct output *output = screen_output(station->screen);
	char mode[48];
	if (output)
		snprintf(mode, sizeof mode, "%dx%d@%g", output->size.width, output->size.height,
			 output->refresh_millihz / 1000.0);
	json_object_object_add(status, "output", status_text(output ? output->name : NULL));
	json_object_object_add(status, "mode", status_text(output ? mode : NULL));
	struct power_state power = power_state(station->power);
	json_object_object_add(status, "screen", status_text(power.darkness ? "off" : "on"));
	json_object_object_add(status, "screen_override",
			       status_text(override_names[power.override]));
	json_object_object_add(status, "brightness", json_object_new_int(power.brightness));
}

static void add_figures(json_object *status, const struct station *station)
{
	struct presenter_figures figures = presenter_figures(station->presenter);
	json_object_object_add(status, "frames", json_object_new_uint64(figures.meter.frames));
	json_object_object_add(status, "frame_rate", tenths(figures.meter.frame_rate));
	json_object_object_add(status, "dropped_frames",
			       json_object_new_uint64(figures.meter.dropped));
	json_object_object_add(status, "quality", json_object_new_int(figures.effort.quality));
	json_object_object_add(status, "threads", json_object_new_int(figures.effort.threads));
	json_object_object_add(status, "cpu_percent", tenths(figures.meter.cpu_percent));
	json_object_object_add(status, "memory_mb", tenths(resident_mb()));
	json_object_object_add(status, "temperature_c",
			       figures.celsius == TEMPERATURE_UNKNOWN
				       ? NULL
				       : json_object_new_int(figures.celsius));
}

static json_object *recent_problems(void)
{
	json_object *problems = json_object_new_array();
	uint64_t end = log_problem_count();
	struct logged_problem logged;
	for (uint64_t i = end < RECENT_PROBLEMS ? 0 : end - RECENT_PROBLEMS; i < end; i++) {
		if (!log_recall(i, &logged))
			continue;
		json_object *problem = json_object_new_object();
		json_object_object_add(
			problem, "seconds_ago",
			json_object_new_int64(monotonic_us() / SECOND - logged.second));
		json_object_object_add(problem, "text", status_text(logged.text));
		json_object_array_add(problems, problem);
	}
	return problems;
}

json_object *status_create(const struct station *station)
{
	json_object *status = json_object_new_object();
	json_object_object_add(status, "summary", status_text(status_summary(station).text));
	add_show(status, station);
	add_screen(status, station);
	add_figures(status, station);
	json_object_object_add(
		status, "clock_trusted",
		json_object_new_boolean(wall_clock_local_us(station->clock, station->settings) !=
					0));
	json_object_object_add(status, "settings_problem",
			       status_text(keeper_problem(station->keeper)));
	json_object_object_add(status, "problems", recent_problems());
	return status;
}

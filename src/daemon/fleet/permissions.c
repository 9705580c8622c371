#include "daemon/fleet/permissions.h"

#include <string.h>

#include "base/setting_problem.h"
#include "daemon/config.h"
#include "daemon/control/orders.h"
#include "daemon/fleet/mqtt_settings.h"
#include "show/show_settings.h"

/* A section that is not named here or a scene's stays out of reach, however new it is. */
static bool is_about_looks(const struct section *section)
{
	static const char *const names[] = { "show", "text", "theme", "speed", "power", NULL };
	for (int i = 0; show_scene(i); i++)
		if (show_scene(i)->section == section)
			return true;
	return word_find(span_of(section->name), names) >= 0;
}

static const char *why_not(const struct section *section, const struct setting *setting)
{
	bool is_lock =
		section == &show_section && setting->offset == offsetof(struct show_settings, lock);
	return is_lock || setting->type == SETTING_PATH || !is_about_looks(section)
		       ? "MQTT may not change it"
		       : NULL;
}

/* Tried on a copy, so that every spelling of a key is judged as it would be taken. */
static bool may_assign(const struct settings *settings, const char *assignment,
		       struct setting_problem *problem)
{
	struct settings *trial = settings_copy(settings);
	if (!trial) {
		problem_add(problem, "out of memory");
		return false;
	}
	settings_guard(trial, why_not);
	bool allowed = config_assign(trial, assignment, problem);
	settings_destroy(trial);
	return allowed;
}

bool mqtt_may_order(const struct settings *settings, const char *const *words,
		    struct setting_problem *problem)
{
	const struct order *order = order_find(words, problem);
	if (!order)
		return false;
	const struct mqtt_settings *mqtt = settings_values(settings, &mqtt_section);
	bool is_set = strcmp(order->name, "set") == 0;
	if ((is_set && !mqtt->allow_set) ||
	    (strcmp(order->name, "message") == 0 && !mqtt->allow_message) ||
	    (strcmp(order->name, "screenshot") == 0 && !mqtt->allow_screenshot)) {
		problem_add(problem, "the owner has not set mqtt.allow_%s", order->name);
		return false;
	}
	return !is_set || may_assign(settings, words[1], problem);
}

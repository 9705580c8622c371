#include "daemon/power/vigil.h"

#include "base/duration.h"

#define MINUTES_IN_WEEK (7 * MINUTES_IN_DAY)

const char *const override_names[] = { "on", "off", "auto", NULL };

void vigil_init(struct vigil *vigil, const struct power_settings *settings, int64_t now_us,
		int64_t local_us)
{
	*vigil = (struct vigil){ settings,      now_us,
				 local_us,      power_is_in_hours(settings, local_us),
				 OVERRIDE_NONE, .stirred_us = now_us };
}

static bool is_meant_to_be_on(const struct vigil *vigil)
{
	return vigil->override == OVERRIDE_NONE ? vigil->in_hours : vigil->override == OVERRIDE_ON;
}

void vigil_override(struct vigil *vigil, enum override override)
{
	vigil->override = override;
	vigil->stirred_us = vigil->now_us;
	vigil->visited = false;
	vigil->sensing &= is_meant_to_be_on(vigil);
}

/* A clock that jumps ahead may pass a whole opening or closing. */
static bool passes_a_change(const struct vigil *vigil, int64_t local_us)
{
	int64_t first = vigil->local_us / MINUTE + 1;
	int64_t end = sooner(local_us / MINUTE, first + MINUTES_IN_WEEK);
	for (int64_t minute = first; minute < end; minute++)
		if (timetable_covers(&vigil->settings->hours, minute) != vigil->in_hours)
			return true;
	return false;
}

void vigil_pass(struct vigil *vigil, const struct power_settings *settings, int64_t now_us,
		int64_t local_us)
{
	vigil->settings = settings;
	vigil->now_us = now_us;
	bool in_hours = power_is_in_hours(settings, local_us);
	bool changed = in_hours != vigil->in_hours ||
		       (vigil->local_us && passes_a_change(vigil, local_us));
	/* Learning the time is no change in the timetable. */
	bool learnt = !vigil->local_us && local_us;
	vigil->in_hours = in_hours;
	vigil->local_us = local_us;
	if (changed)
		vigil_override(vigil, learnt ? vigil->override : OVERRIDE_NONE);
}

void vigil_stir(struct vigil *vigil)
{
	vigil->stirred_us = vigil->now_us;
	vigil->visited = true;
}

void vigil_sense(struct vigil *vigil, bool sensing)
{
	if (sensing || vigil->sensing)
		vigil_stir(vigil);
	vigil->sensing = sensing;
}

static int64_t lit_until_us(const struct vigil *vigil)
{
	const struct power_settings *settings = vigil->settings;
	bool on = is_meant_to_be_on(vigil);
	if (on && (vigil->override == OVERRIDE_ON || !settings->idle_us))
		return NEVER;
	if (!on && (!vigil->visited || !settings->wake_us))
		return INT64_MIN;
	if (vigil->sensing)
		return NEVER;
	return vigil->stirred_us + (on ? settings->idle_us : settings->wake_us);
}

enum darkness vigil_darkness(const struct vigil *vigil)
{
	if (vigil->now_us < lit_until_us(vigil))
		return DARK_NOT;
	if (vigil->override == OVERRIDE_OFF)
		return DARK_BY_ORDER;
	return vigil->in_hours ? DARK_IDLE : DARK_OUT_OF_HOURS;
}

int64_t vigil_due_us(const struct vigil *vigil)
{
	return vigil_darkness(vigil) == DARK_NOT ? lit_until_us(vigil) : NEVER;
}

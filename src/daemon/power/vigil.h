/* Decides whether the screen is on. It has no clock or device of its own. */
#pragma once

#include "daemon/power/power_settings.h"

enum override { OVERRIDE_ON, OVERRIDE_OFF, OVERRIDE_NONE };

/* As `nodal ctl screen` takes them. Ends with NULL. */
extern const char *const override_names[];

enum darkness { DARK_NOT, DARK_OUT_OF_HOURS, DARK_IDLE, DARK_BY_ORDER };

struct vigil {
	const struct power_settings *settings;
	/* The first is monotonic; the second is as show_set_clock() takes it. */
	int64_t now_us, local_us;
	bool in_hours;
	enum override override;
	/* Idle time and wakes both count from here. */
	int64_t stirred_us;
	/* Someone has come since the hours or the override last changed. */
	bool visited;
	bool sensing;
};

/* The settings are borrowed until the next vigil_pass(). */
void vigil_init(struct vigil *vigil, const struct power_settings *settings, int64_t now_us,
		int64_t local_us);
/* Either clock may have gone any way on, and the local one back. The calls below happen then. */
void vigil_pass(struct vigil *vigil, const struct power_settings *settings, int64_t now_us,
		int64_t local_us);

/* A touch, a key, or the TV turned on by hand. */
void vigil_stir(struct vigil *vigil);
/* A motion sensor stirs for as long as it senses. */
void vigil_sense(struct vigil *vigil, bool sensing);
/* It lasts until the hours next begin or end. */
void vigil_override(struct vigil *vigil, enum override override);

enum darkness vigil_darkness(const struct vigil *vigil);
/* When an idle time or a wake runs out, or NEVER. The hours change only on the minute. */
int64_t vigil_due_us(const struct vigil *vigil);

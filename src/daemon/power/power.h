/* Switches the screen as the vigil decides: its signal, its backlight and its TV. */
#pragma once

#include "daemon/power/vigil.h"
#include "daemon/screen.h"

/*
 * Borrows the screen and the clock, and stands between the screen's input and the show. `changed`
 * is called when the screen has gone on or off. Returns NULL when resources run out.
 */
struct power *power_create(sd_event *loop, struct screen *screen, const struct wall_clock *clock,
			   const struct settings *settings, struct hook changed);
void power_destroy(struct power *power);

/* The settings must last until the next. */
void power_reload(struct power *power, const struct settings *settings);
/* Call it when the clock has jumped, or the screen's output has changed. */
void power_review(struct power *power);

void power_override(struct power *power, enum override override);

struct power_state {
	enum darkness darkness;
	enum override override;
	/* In percent, for when it is on. */
	int brightness;
};

struct power_state power_state(const struct power *power);

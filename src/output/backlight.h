/* A panel's backlight, through its folder in /sys/class/backlight. */
#pragma once

#include <limits.h>

#include "output/output.h"

#define ALL_BACKLIGHTS "/sys/class/backlight/*"

struct backlight_path {
	char text[PATH_MAX];
};

/* Empty unless the output is a built-in panel, and a folder matches the glob. */
struct backlight_path backlight_find(const char *pattern, const struct output *output);

/* Returns NULL, with errno set, unless it can be both read and set. */
struct backlight *backlight_create(const char *folder);
/* Leaves it lit, and as bright as it was found. */
void backlight_destroy(struct backlight *backlight);

/* Only 0 turns it off. Returns false, with errno set, on failure. */
bool backlight_set(struct backlight *backlight, int percent);

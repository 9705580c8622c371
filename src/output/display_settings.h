/* The [display] section. */
#pragma once

#include "base/settings.h"
#include "base/view.h"

enum output_kind { OUTPUT_SCREEN, OUTPUT_WINDOW, OUTPUT_MEMORY };
enum colour_depth { DEPTH_AUTO, DEPTH_16, DEPTH_32 };
enum modesetting { MODESETTING_AUTO, MODESETTING_LEGACY };

/* All zeros for auto. */
struct forced_mode {
	struct size size;
	/* 0 for any rate. */
	int millihz;
	/* Not a bool, as settings are compared by their bytes and must have no padding. */
	int interlaced;
};

/* Of the upright picture, clockwise from the top. Each has one of its two parts. */
struct margins {
	int pixels[4], permille[4];
};

struct display_settings {
	enum rotation rotate;
	struct forced_mode mode;
	/* Empty for auto. */
	char connector[48];
	struct margins margins;
	enum colour_depth depth;
	enum modesetting modesetting;
	enum output_kind output;
	struct size window_size, memory_size;
};

extern const struct section display_section;

/* What the margins leave of a panel that shows the picture turned by `rotation`. */
struct rect margins_leave(const struct margins *margins, struct size panel, enum rotation rotation);

/* False if the output that there is can go on, perhaps with the picture turned. */
bool display_needs_new_output(struct display_settings before, const struct display_settings *after);

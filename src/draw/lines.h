/* Smooth lines that add their light to a band's tones, turned to the panel and binned by band. */
#pragma once

#include <stdbool.h>

#include "draw/band.h"
#include "draw/isa.h"

#define LINE_MAX_WIDTH_Q8 (8 * 256)
/* How far from the picture an end may lie. */
#define LINE_MAX_COORDINATE_Q8 (1 << 29)

/* In the upright picture, whose first pixel reaches from 0 to 256. A level is a tone, 0 to 255. */
struct line_end {
	int x_q8, y_q8;
	int level;
};

/* A line thinner than a pixel is drawn a pixel wide, and fainter. */
struct line {
	struct line_end from, to;
	int width_q8;
};

/* The pixels that a kernel shades at once, side by side in a row. */
#define STROKE_WINDOW 8
#define NARROW_WINDOW 3
#define STROKES_PER_WORD 64

/*
 * A line on the panel, as a function of the axis that it is walked along: down the rows or, when
 * it is too flat for that, along the columns. Its ends are cut square to that axis.
 */
struct stroke {
	int start_q8, end_q8;
	/*
	 * As they would be at pixel 0, where they may wrap around, and the change per pixel.
	 * Middles of pixels are whole. Down the rows, `across` is rounded down to the first pixel
	 * that is lit; along the columns, it follows the middle.
	 */
	unsigned across_q16, level_q16;
	int slope_q16, fade_q16;
	/* A band's rows take one window each while its first row's `across` is in this range. */
	unsigned plain_from_q16, plain_length_q16;
	/* Light falls to nothing over the last pixel of this distance from the middle. */
	int16_t reach_q10;
	/* Down the rows: how much of that distance one pixel of a row makes. */
	int16_t pitch_q10;
	/* Down the rows: how many windows span a row. Along the columns: 0. */
	int16_t windows;
	/* Down the rows: whether NARROW_WINDOW pixels do. */
	bool narrow;
};

struct lines {
	struct view view;
	const struct lines_kernels *kernels;
	struct stroke *strokes;
	int count, capacity;
	/* For each word's worth of strokes, and then for each band: which of them cross it. */
	uint64_t *crossings;
};

struct lines_kernels {
	void (*draw)(const struct lines *lines, struct band *band);
};

ISA_DECLARE(lines_kernels)

/* Returns false when memory runs out. */
bool lines_init(struct lines *lines, int capacity, const struct view *view, enum isa isa);
void lines_finish(struct lines *lines);

static inline void lines_clear(struct lines *lines)
{
	lines->count = 0;
}

/* Lines beyond the capacity are left out. */
void lines_add(struct lines *lines, const struct line *line);

/* Tones saturate at 255, so the order of the lines makes no difference. */
static inline void lines_draw(const struct lines *lines, struct band *band)
{
	lines->kernels->draw(lines, band);
}

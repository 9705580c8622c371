#include "draw/lines.h"

#include <stdlib.h>

/* Lines are cut this far outside the panel, where the cut cannot show. */
#define MARGIN_Q8 (8 * 256)

bool lines_init(struct lines *lines, int capacity, const struct view *view, enum isa isa)
{
	size_t words = (size_t)divide_up(capacity, STROKES_PER_WORD) * band_count(view->panel);
	*lines = (struct lines){
		.view = *view,
		.kernels = lines_kernels_for(isa),
		.strokes = malloc(round_up(capacity, STROKES_PER_WORD) * sizeof *lines->strokes),
		.capacity = capacity,
		.crossings = malloc(words * sizeof *lines->crossings),
	};
	return lines->strokes && lines->crossings;
}

void lines_finish(struct lines *lines)
{
	free(lines->strokes);
	free(lines->crossings);
}

static inline struct line_end turn(struct line_end end, const struct view *view)
{
	struct point last = { view->picture.width << 8, view->picture.height << 8 };
	struct point turned =
		point_turn((struct point){ end.x_q8, end.y_q8 }, last, view->rotation);
	return (struct line_end){ turned.x, turned.y, min_int(end.level, UINT8_MAX) };
}

static inline struct line_end transpose(struct line_end end)
{
	return (struct line_end){ end.y_q8, end.x_q8, end.level };
}

static inline bool is_within(int place_q8, int side)
{
	return (unsigned)(place_q8 + MARGIN_Q8) <= (unsigned)((side << 8) + 2 * MARGIN_Q8);
}

/* Slides `end` towards `other` until its x is within `side`; false if it never is. */
static bool clip_end(struct line_end *end, struct line_end other, int side)
{
	int x_q8 = clamp_int(end->x_q8, -MARGIN_Q8, (side << 8) + MARGIN_Q8);
	int64_t part = x_q8 - end->x_q8, whole = other.x_q8 - end->x_q8;
	if (!part)
		return true;
	if (part > 0 ? whole <= part : whole >= part)
		return false;
	end->x_q8 = x_q8;
	end->y_q8 += (int)divide_wide((other.y_q8 - end->y_q8) * part, whole);
	end->level += (int)divide_wide((other.level - end->level) * part, whole);
	return true;
}

static __attribute__((noinline)) bool clip(struct line *line, struct size panel)
{
	for (int axis = 0; axis < 2; axis++) {
		int side = axis ? panel.height : panel.width;
		if (!clip_end(&line->from, line->to, side) ||
		    !clip_end(&line->to, line->from, side))
			return false;
		line->from = transpose(line->from);
		line->to = transpose(line->to);
	}
	return true;
}

/* A fit of sqrt(1 + slope^2) for slopes up to 1, good to a part in 500. */
static inline int secant_q12(int slope_q12)
{
	int square_q12 = slope_q12 * slope_q12 >> 12;
	return 4096 + ((1990 - (293 * square_q12 >> 12)) * square_q12 >> 12);
}

/* Along x, which must differ between the ends. */
static inline void set_course(struct stroke *stroke, struct line_end from, struct line_end to,
			      int gain_q8)
{
	if (from.x_q8 > to.x_q8) {
		struct line_end first = to;
		to = from;
		from = first;
	}
	int length_q8 = to.x_q8 - from.x_q8, to_middle_q8 = 128 - (from.x_q8 & 255);
	int slope_q16 = (int)divide_wide((int64_t)(to.y_q8 - from.y_q8) * ONE_Q16, length_q8);
	int fade_q16 = (to.level - from.level) * gain_q8 * 256 / max_int(length_q8 >> 4, 32) * 16;
	stroke->start_q8 = from.x_q8;
	stroke->end_q8 = to.x_q8;
	unsigned first = from.x_q8 >> 8;
	stroke->across_q16 =
		(from.y_q8 - 128) * 256 + (slope_q16 * to_middle_q8 >> 8) - first * slope_q16;
	stroke->slope_q16 = slope_q16;
	stroke->level_q16 =
		from.level * gain_q8 * 256 + (fade_q16 >> 8) * to_middle_q8 - first * fade_q16;
	stroke->fade_q16 = fade_q16;
}

/* Where the windows of a band's first and last rows both lie on the panel. */
static inline void set_plain_range(struct stroke *stroke, int width)
{
	int drift_q16 = (BAND_ROWS - 1) * stroke->slope_q16;
	int places = width + 1 - (stroke->narrow ? NARROW_WINDOW + 1 : STROKE_WINDOW);
	stroke->plain_from_q16 = max_int(-drift_q16, 0);
	stroke->plain_length_q16 =
		stroke->windows == 1 ? max_int(places * ONE_Q16 - abs(drift_q16), 0) : 0;
}

/* Files the newest stroke under the bands from one height to another. */
static inline void file_stroke(struct lines *lines, int top_q8, int bottom_q8)
{
	int bands = band_count(lines->view.panel);
	unsigned index = lines->count++;
	uint64_t *words = lines->crossings + (size_t)(index / STROKES_PER_WORD) * bands;
	uint64_t bit = (uint64_t)1 << index % STROKES_PER_WORD;
	if (bit == 1)
		for (int band = 0; band < bands; band++)
			words[band] = 0;
	int last = min_int(bottom_q8 / (BAND_ROWS << 8), bands - 1);
	for (uint64_t *word = words + max_int(top_q8, 0) / (BAND_ROWS << 8); word <= words + last;
	     word++)
		*word |= bit;
}

void lines_add(struct lines *lines, const struct line *line)
{
	struct size panel = lines->view.panel;
	struct line_end from = turn(line->from, &lines->view), to = turn(line->to, &lines->view);
	if (!is_within(from.x_q8, panel.width) || !is_within(from.y_q8, panel.height) ||
	    !is_within(to.x_q8, panel.width) || !is_within(to.y_q8, panel.height)) {
		struct line clipped = { from, to, line->width_q8 };
		if (!clip(&clipped, panel))
			return;
		from = clipped.from;
		to = clipped.to;
	}
	int run = abs(to.x_q8 - from.x_q8), rise = abs(to.y_q8 - from.y_q8);
	if (!(run | rise) || lines->count == lines->capacity)
		return;

	/* Distances are measured along the shorter axis, where a line's light sums to a constant.
	 */
	int slope_q12 = (int)divide_wide((int64_t)min_int(run, rise) * 4096, max_int(run, rise));
	int width_q8 = clamp_int(line->width_q8, 256, LINE_MAX_WIDTH_Q8);
	int reach_q10 = (width_q8 * secant_q12(slope_q12) >> 11) + 512;
	int pitch_q10 = rise >= run ? 1024 : (slope_q12 + 2) >> 2;
	bool by_rows = rise >= run || 2 * reach_q10 <= STROKE_WINDOW * pitch_q10;

	struct stroke *stroke = &lines->strokes[lines->count];
	int gain_q8 = min_int(line->width_q8, 256), spread_q8 = 0;
	stroke->reach_q10 = (int16_t)reach_q10;
	stroke->pitch_q10 = (int16_t)pitch_q10;
	if (by_rows) {
		set_course(stroke, transpose(from), transpose(to), gain_q8);
		stroke->across_q16 += ONE_Q16 - reach_q10 * ONE_Q16 / pitch_q10;
		stroke->windows = (int16_t)divide_up(2 * reach_q10, STROKE_WINDOW * 1024);
		stroke->narrow = 2 * reach_q10 <= NARROW_WINDOW * pitch_q10;
		set_plain_range(stroke, panel.width);
	} else {
		set_course(stroke, from, to, gain_q8);
		stroke->windows = 0;
		stroke->plain_from_q16 = stroke->plain_length_q16 = 0;
		spread_q8 = reach_q10 >> 2;
	}
	file_stroke(lines, min_int(from.y_q8, to.y_q8) - spread_q8,
		    max_int(from.y_q8, to.y_q8) + spread_q8);
}

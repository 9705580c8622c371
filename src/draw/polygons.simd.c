#include "draw/polygons.h"

#include <stdlib.h>

#include "draw/pixels.h"

/* What a band's pieces share. The flags are constants wherever this is inlined. */
struct canvas {
	/* The band's first row is the panel's row `top`. */
	uint32_t *colours;
	ptrdiff_t stride;
	int top, rows, width;
	const uint32_t *ramps, *under;
	ptrdiff_t under_stride;
	bool sideways, has_underlay;
};

/* A place in a row of the band, and in each of the rows that a piece's colours come from. */
struct cursor {
	uint32_t *pixels;
	/* Upright, the ramp has one colour for the whole row. */
	const uint32_t *ramp, *upper, *lower;
};

/* Dithered along its length, so that a slow gradient shows no steps. */
static void fill_ramp(uint32_t *ramp, int count, uint32_t first, uint32_t last)
{
	const vi16 from = pixel_channels(first), change_q7 = (pixel_channels(last) - from) * 128;
	const struct products dither = pixel_dither(1), places = pixel_places();
	const vu16 start_low = (vu16)from * 256 + dither.low,
		   start_high = (vu16)from * 256 + dither.high;
	const vu16 step = (vu16)splat_i16(INT16_MAX / max_int(count - 1, 1));
	vu16 low = places.low * step, high = places.high * step;
	for (const uint32_t *end = ramp + count; ramp < end; ramp += LANES32) {
		store_u8(ramp,
			 high_bytes((struct products){
				 start_low + 2 * (vu16)multiply_q15(change_q7, (vi16)low),
				 start_high + 2 * (vu16)multiply_q15(change_q7, (vi16)high) }));
		low += step * LANES32;
		high += step * LANES32;
	}
}

SIMD_INLINE struct cursor cursor_moved(const struct canvas *canvas, struct cursor at,
				       ptrdiff_t across)
{
	at.pixels += across;
	if (canvas->sideways)
		at.ramp += across;
	if (canvas->has_underlay) {
		at.upper += across;
		at.lower += across;
	}
	return at;
}

SIMD_INLINE void fill_pixel(const struct canvas *canvas, struct cursor at, ptrdiff_t x)
{
	const uint32_t *own = canvas->sideways ? at.ramp + x : at.ramp;
	if (canvas->has_underlay)
		at.pixels[x] = first_pixel(
			add_clamp_u8(load_pixel(own), average_u8(load_pixel(at.upper + x),
								 load_pixel(at.lower + x))));
	else
		at.pixels[x] = *own;
}

SIMD_INLINE void fill_vector(const struct canvas *canvas, struct cursor at, vu8 colour)
{
	if (canvas->sideways)
		colour = load_u8(at.ramp);
	if (canvas->has_underlay)
		colour = add_clamp_u8(colour, average_u8(load_u8(at.upper), load_u8(at.lower)));
	IN_VECTOR_REGISTER(colour);
	store_u8(at.pixels, colour);
}

/* Returns the place after them. All is loaded first, so that a simple core need not wait. */
SIMD_INLINE struct cursor fill_pairs(const struct canvas *canvas, struct cursor at, vu8 colour,
				     int pairs)
{
	vu8 own[4] = { colour, colour, colour, colour }, upper[4], lower[4];
	UNROLLED
	for (int i = 0; i < 2 * pairs; i += 2) {
		if (canvas->has_underlay) {
			at.upper = take_two(at.upper, upper + i);
			at.lower = take_two(at.lower, lower + i);
		}
		if (canvas->sideways)
			at.ramp = take_two(at.ramp, own + i);
	}
	UNROLLED
	for (int i = 0; i < 2 * pairs; i++)
		if (canvas->has_underlay)
			own[i] = add_clamp_u8(own[i], average_u8(upper[i], lower[i]));
	UNROLLED
	for (int i = 0; i < 2 * pairs; i += 2)
		at.pixels = put_two(at.pixels, own + i);
	return at;
}

/* The last stores overlap the ones before, which is cheaper than any tail. */
SIMD_INLINE void fill_span(const struct canvas *canvas, struct cursor row, ptrdiff_t left,
			   ptrdiff_t right)
{
	const vu8 colour = splat_pixel(canvas->sideways ? 0 : *row.ramp);
	ptrdiff_t length = right - left;
	if (length > 4 * LANES32) {
		/* With an underlay, pixels cost enough to make a shorter overlap worth a test. */
		const int last_pairs = canvas->has_underlay ? 1 : 2;
		fill_pairs(canvas, cursor_moved(canvas, row, right - last_pairs * 2 * LANES32),
			   colour, last_pairs);
		struct cursor at = cursor_moved(canvas, row, left);
		ptrdiff_t beyond = length - 4 * LANES32 - 1;
		if (canvas->has_underlay && beyond & 2 * LANES32)
			at = fill_pairs(canvas, at, colour, 1);
		do {
			at = fill_pairs(canvas, at, colour, 2);
			/* The underlay is larger than the cache, and the next band reads this. */
			if (canvas->has_underlay)
				__builtin_prefetch(at.lower + BAND_ROWS / 2 * canvas->under_stride,
						   0, 2);
			AFRESH(beyond);
		} while ((beyond -= 4 * LANES32) >= 0);
	} else if (length > 2 * LANES32) {
		fill_pairs(canvas, cursor_moved(canvas, row, left), colour, 1);
		fill_pairs(canvas, cursor_moved(canvas, row, right - 2 * LANES32), colour, 1);
	} else if (length >= LANES32) {
		fill_vector(canvas, cursor_moved(canvas, row, left), colour);
		fill_vector(canvas, cursor_moved(canvas, row, right - LANES32), colour);
	} else if (LANES32 == 4 && !canvas->has_underlay && length > 0) {
		fill_pixel(canvas, row, left);
		fill_pixel(canvas, row, (left + right) >> 1);
		fill_pixel(canvas, row, right - 1);
	} else {
		for (; left < right; left++)
			fill_pixel(canvas, row, left);
	}
}

SIMD_INLINE const uint32_t *under_row(const struct canvas *canvas, const struct piece *piece,
				      ptrdiff_t y)
{
	return canvas->has_underlay
		       ? canvas->under + ((y + piece->under.y) >> 1) * canvas->under_stride +
				 piece->under.x
		       : NULL;
}

SIMD_INLINE void draw_trapezium(const struct canvas *canvas, const struct piece *piece,
				bool at_side)
{
	const struct trapezium sides = piece->trapezium;
	const ptrdiff_t y = max_int(piece->first, canvas->top);
	ptrdiff_t rows = min_int(piece->end, canvas->top + BAND_ROWS) - y;
	int64_t left_q32 = sides.left_q32 + sides.left_slope_q32 * y;
	int64_t right_q32 = sides.right_q32 + sides.right_slope_q32 * y;
	struct cursor row = { canvas->colours + (y - canvas->top) * canvas->stride,
			      canvas->ramps + piece->ramp + (canvas->sideways ? 0 : y),
			      under_row(canvas, piece, y), under_row(canvas, piece, y + 1) };
	AFRESH(row.ramp);
	do {
		ptrdiff_t left = (ptrdiff_t)(left_q32 >> 32), right = (ptrdiff_t)(right_q32 >> 32);
		fill_span(canvas, row, at_side && left < 0 ? 0 : left,
			  at_side && right > canvas->width ? canvas->width : right);
		left_q32 += sides.left_slope_q32;
		right_q32 += sides.right_slope_q32;
		row = (struct cursor){ row.pixels + canvas->stride, row.ramp + !canvas->sideways,
				       row.lower,
				       canvas->has_underlay ? row.upper + canvas->under_stride
							    : NULL };
	} while (--rows);
}

/* One pixel's width of a fringe. */
struct line {
	int first, end, across_q16, slope_q16;
};

SIMD_INLINE void line_skip(struct line *line, int steps)
{
	line->first += steps;
	line->across_q16 += steps * line->slope_q16;
}

/* Keeps the part that lies from `low` to before `high`, across. */
SIMD_INLINE void line_clip(struct line *line, int low, int high)
{
	int low_q16 = low * ONE_Q16, high_q16 = high * ONE_Q16 - 1, pace = abs(line->slope_q16);
	bool rising = line->slope_q16 >= 0;
	int to_enter = rising ? low_q16 - line->across_q16 : line->across_q16 - high_q16;
	int to_leave = rising ? high_q16 - line->across_q16 : line->across_q16 - low_q16;
	if (to_leave < 0 || (to_enter > 0 && !pace)) {
		line->end = line->first;
		return;
	}
	if (to_leave < pace * (line->end - 1 - line->first))
		line->end = line->first + to_leave / pace + 1;
	if (to_enter > 0)
		line_skip(line, divide_up(to_enter, pace));
}

/* Each pointer follows a line along, and is indexed by how far it is across. */
struct walk {
	uint32_t *pixels;
	const uint32_t *ramp, *under, *next_under;
	size_t across_q16, slope_q16;
	/* A shallow line counts its rows from the underlay's first. */
	ptrdiff_t under_y;
};

SIMD_INLINE struct walk walk_along(const struct canvas *canvas, const struct piece *piece,
				   struct line line, bool steep)
{
	const ptrdiff_t first = line.first, row = steep ? first : 0, column = steep ? 0 : first;
	const uint32_t *under = under_row(canvas, piece, steep ? first : -piece->under.y);
	return (struct walk){
		canvas->colours + (row - canvas->top) * canvas->stride + column,
		canvas->ramps + piece->ramp + (steep != canvas->sideways ? first : 0),
		canvas->has_underlay ? under + column : NULL,
		under_row(canvas, piece, first + 1),
		(size_t)line.across_q16,
		(size_t)line.slope_q16,
		piece->under.y,
	};
}

/* A pixel of a line, and the colours that make up its own. */
struct step {
	uint32_t *pixel;
	const uint32_t *ramp, *under;
};

SIMD_INLINE struct step take_step(const struct canvas *canvas, struct walk *walk, bool steep)
{
	const ptrdiff_t across = (ptrdiff_t)(walk->across_q16 >> 16);
	struct step step = { walk->pixels + across * (steep ? 1 : canvas->stride),
			     steep != canvas->sideways ? walk->ramp++ : walk->ramp + across, NULL };
	if (canvas->has_underlay && steep) {
		step.under = walk->under + across;
		const uint32_t *after_next = walk->under + canvas->under_stride;
		walk->under = walk->next_under;
		walk->next_under = after_next;
	} else if (canvas->has_underlay) {
		step.under = walk->under++ + ((across + walk->under_y) >> 1) * canvas->under_stride;
	}
	walk->pixels += steep ? canvas->stride : 1;
	AFRESH(walk->pixels);
	walk->across_q16 += walk->slope_q16;
	return step;
}

SIMD_INLINE vu16 cover_of(vu16 part_q16, bool blurred, int beyond_q8, vi16 fade_q15)
{
	const vi16 cover_q8 = (vi16)(part_q16 >> 8);
	if (!blurred)
		return (vu16)cover_q8;
	return (vu16)multiply_q15(max_i16(cover_q8 + splat_i16(beyond_q8), splat_i16(0)), fade_q15);
}

/* If the two are the same, only the first one's cover counts. */
SIMD_INLINE void blend_steps(const struct canvas *canvas, struct step first, struct step second,
			     vu16 cover_q8)
{
	vu8 own = load_two_pixels(first.ramp, second.ramp);
	if (canvas->has_underlay)
		own = add_clamp_u8(own, load_two_pixels(first.under, second.under));
	const vpixels mixed =
		two_pixels_mixed(load_two_pixels(first.pixel, second.pixel), own, cover_q8);
	*second.pixel = mixed[1];
	*first.pixel = mixed[0];
}

SIMD_INLINE void blend_next_two(const struct canvas *canvas, struct walk *walk, bool steep,
				vu16 cover_q8)
{
	const struct step first = take_step(canvas, walk, steep);
	const struct step second = take_step(canvas, walk, steep);
	blend_steps(canvas, first, second, cover_q8);
}

/*
 * Blends two pixels at a time, in the first lanes of a vector: a simple core would spend most of
 * its time waiting for one. `beyond_q8` is how much of a blurred fringe lies further out than this
 * line; it may be below 0.
 */
SIMD_INLINE void blend_line(const struct canvas *canvas, const struct piece *piece,
			    struct line line, bool steep, bool blurred, int beyond_q8)
{
	const int outwards = piece->fringe.outwards;
	const vu16 part_step_q16 = (vu16)splat_i16(outwards * line.slope_q16);
	vu16 part_q16 = (vu16)splat_i16(outwards > 0 ? line.across_q16 : ~line.across_q16) +
			part_step_q16 * (vu16){ 0, 0, 0, 0, 1, 1, 1, 1 };
	const vi16 fade_q15 = splat_i16(blurred ? (1 << 23) / piece->fringe.width_q8 : 0);
	struct walk walk = walk_along(canvas, piece, line, steep);

	int count = line.end - line.first;
	if (steep && count == BAND_ROWS) {
		UNROLLED
		for (int i = 0; i < BAND_ROWS; i += 2, part_q16 += 2 * part_step_q16)
			blend_next_two(canvas, &walk, steep,
				       cover_of(part_q16, blurred, beyond_q8, fade_q15));
		return;
	}
	for (; count > 1; count -= 2, part_q16 += 2 * part_step_q16)
		blend_next_two(canvas, &walk, steep,
			       cover_of(part_q16, blurred, beyond_q8, fade_q15));
	if (count > 0) {
		const struct step last = take_step(canvas, &walk, steep);
		blend_steps(canvas, last, last, cover_of(part_q16, blurred, beyond_q8, fade_q15));
	}
}

SIMD_INLINE void draw_line(const struct canvas *canvas, const struct piece *piece, struct line line,
			   bool steep, bool blurred, int beyond_q8)
{
	if (steep) {
		line.end = min_int(line.end, canvas->top + BAND_ROWS);
		line_skip(&line, max_int(canvas->top - line.first, 0));
		if (piece->at_side)
			line_clip(&line, 0, canvas->width);
	} else {
		line_clip(&line, canvas->top, canvas->top + canvas->rows);
	}
	blend_line(canvas, piece, line, steep, blurred, beyond_q8);
}

SIMD_INLINE void draw_fringe(const struct canvas *canvas, const struct piece *shared, bool steep)
{
	const struct piece piece = *shared;
	const struct fringe *fringe = &piece.fringe;
	struct line line = { piece.first, piece.end, fringe->across_q16, fringe->slope_q16 };
	if (fringe->width_q8 == FRINGE_SHARP_Q8) {
		draw_line(canvas, &piece, line, steep, false, 0);
		return;
	}
	for (int beyond_q8 = fringe->width_q8 - 256; beyond_q8 > -256; beyond_q8 -= 256) {
		draw_line(canvas, &piece, line, steep, true, beyond_q8);
		line.across_q16 += fringe->outwards * ONE_Q16;
	}
}

SIMD_INLINE void draw_pieces(const struct polygons *polygons, struct band *band, bool sideways,
			     bool has_underlay)
{
	const struct canvas canvas = {
		.colours = band->colours,
		.stride = band->stride,
		.top = band->top,
		.rows = min_int(BAND_ROWS, polygons->view.panel.height - band->top),
		.width = polygons->view.panel.width,
		.ramps = polygons->ramps,
		.under = has_underlay ? polygons->underlay->colours : NULL,
		.under_stride = has_underlay ? polygons->underlay->stride : 0,
		.sideways = sideways,
		.has_underlay = has_underlay,
	};
	struct stack_reader reader = stacks_read(&polygons->stacks, band);
	const struct piece *pieces = polygons->pieces;
	for (int number; (number = stack_next(&reader)) >= 0;) {
		const struct piece *piece = &pieces[number];
		AFRESH(piece);
		if (!piece->is_fringe && !piece->at_side)
			draw_trapezium(&canvas, piece, false);
		else if (!piece->is_fringe)
			draw_trapezium(&canvas, piece, true);
		else if (piece->fringe.steep)
			draw_fringe(&canvas, piece, true);
		else
			draw_fringe(&canvas, piece, false);
	}
}

#define VARIANT(name, sideways, has_underlay)                                                      \
	static __attribute__((noinline)) void name(const struct polygons *polygons,                \
						   struct band *band)                              \
	{                                                                                          \
		draw_pieces(polygons, band, sideways, has_underlay);                               \
	}

VARIANT(draw_upright, false, false)
VARIANT(draw_upright_over, false, true)
VARIANT(draw_sideways, true, false)
VARIANT(draw_sideways_over, true, true)

static void draw(const struct polygons *polygons, struct band *band)
{
	if (rotation_swaps_axes(polygons->view.rotation))
		(polygons->underlay ? draw_sideways_over : draw_sideways)(polygons, band);
	else
		(polygons->underlay ? draw_upright_over : draw_upright)(polygons, band);
}

ISA_TABLE(polygon_kernels) = { fill_ramp, draw };

#include "draw/lines.h"

#include <stdlib.h>

#include "draw/simd.h"

/* Only the first half of a vector is used: strokes are too narrow to fill more. */
_Static_assert(BAND_ROWS == STROKE_WINDOW, "one vector holds a window or a band's rows");
_Static_assert(LINE_MAX_WIDTH_Q8 * 3 / 2 + 256 <= 2 * STROKE_WINDOW * 256 &&
		       2 * STROKE_WINDOW <= VIEW_MIN_SIDE,
	       "two windows span any stroke, and fit any panel");

struct canvas {
	uint8_t *tones;
	ptrdiff_t stride;
	int top, width;
};

SIMD_INLINE vi16 ramp(int start, int step)
{
	return add_wrap(splat_i16(start),
			multiply_wrap((vi16){ 0, 1, 2, 3, 4, 5, 6, 7 }, splat_i16(step)));
}

SIMD_INLINE int across_at(const struct stroke *stroke, int pixel)
{
	return (int)(stroke->across_q16 + (unsigned)pixel * stroke->slope_q16);
}

/* For eight pixels along the stroke, as if it had no ends. */
SIMD_INLINE vi16 levels_q5(const struct stroke *stroke, int pixel)
{
	int level_q16 = (int)(stroke->level_q16 + (unsigned)pixel * stroke->fade_q16);
	return max_i16(ramp(level_q16 >> 11, stroke->fade_q16 >> 11), splat_i16(0));
}

SIMD_INLINE bool is_between_ends(const struct stroke *stroke, int pixel)
{
	return stroke->start_q8 <= pixel * 256 && stroke->end_q8 >= (pixel + STROKE_WINDOW) * 256;
}

/* Each pixel keeps the share of its level that lies between the ends. */
SIMD_INLINE vi16 cut_ends(vi16 levels, const struct stroke *stroke, int pixel)
{
	vi16 start = splat_i16(max_int(stroke->start_q8 - pixel * 256, 0));
	vi16 end = splat_i16(min_int(stroke->end_q8 - pixel * 256, STROKE_WINDOW * 256));
	vi16 share_q8 =
		(vi16)subtract_clamp_u16((vu16)min_i16(max_i16(end, splat_i16(0)), ramp(256, 256)),
					 (vu16)max_i16(start, ramp(0, 256)));
	return multiply_q15(levels, share_q8 * 64) * 2;
}

SIMD_INLINE vi16 shade(vi16 distance_q10, vi16 reach_q10, vi16 level_q5)
{
	vi16 cover_q10 = (vi16)subtract_clamp_u16((vu16)reach_q10, (vu16)distance_q10);
	return multiply_q15(min_i16(cover_q10, splat_i16(1024)), level_q5);
}

static __attribute__((noinline)) void add_over_edge(uint8_t *row, int x, int width, vi16 light)
{
	int16_t lanes[LANES16];
	store_i16(lanes, light);
	for (int i = max_int(x, 0); i < min_int(x + STROKE_WINDOW, width); i++)
		row[i] = (uint8_t)min_int(row[i] + lanes[i - x], UINT8_MAX);
}

SIMD_INLINE bool window_fits(int x, const struct canvas *canvas)
{
	return (unsigned)x <= (unsigned)(canvas->width - STROKE_WINDOW);
}

/* Wide strokes, and those that cross the panel's sides: their windows stop at the side. */
static __attribute__((noinline)) void draw_rows_with_care(const struct stroke *shared,
							  struct canvas canvas)
{
	const struct stroke stroke = *shared;
	const int span = stroke.windows * STROKE_WINDOW, pitch_q10 = stroke.pitch_q10;
	const vi16 reach = splat_i16(stroke.reach_q10), places = ramp(pitch_q10, pitch_q10) - reach;
	int left_q16 = across_at(&stroke, canvas.top);
	const int last_q16 = left_q16 + (BAND_ROWS - 1) * stroke.slope_q16;
	if ((max_int(left_q16, last_q16) >> 16) + (stroke.narrow ? NARROW_WINDOW : span) <= 0 ||
	    min_int(left_q16, last_q16) >> 16 >= canvas.width)
		return;
	int16_t levels[LANES16];
	store_i16(levels, cut_ends(levels_q5(&stroke, canvas.top), &stroke, canvas.top));
	for (int row = 0; row < BAND_ROWS; row++, left_q16 += stroke.slope_q16) {
		const int wanted = left_q16 >> 16, x = clamp_int(wanted, 0, canvas.width - span);
		if (!levels[row] || abs(x - wanted) >= span)
			continue;
		uint8_t *tones = canvas.tones + row * canvas.stride + x;
		vi16 shift = splat_i16(((left_q16 & 0xffff) * pitch_q10 >> 16) +
				       (wanted - x) * pitch_q10);
		const vi16 level = splat_i16(levels[row]);
		add_to_eight_bytes(tones, shade(distance_i16(places, shift), reach, level));
		shift -= (int16_t)(STROKE_WINDOW * pitch_q10);
		if (span > STROKE_WINDOW)
			add_to_eight_bytes(tones + STROKE_WINDOW,
					   shade(distance_i16(places, shift), reach, level));
	}
}

/* Where a stroke's window starts in each row in turn. */
struct descent {
	uint8_t *tones;
	int64_t offset_q16, step_q16;
};

SIMD_INLINE uint8_t *next_window(struct descent *descent)
{
	uint8_t *window = descent->tones + (descent->offset_q16 >> 16);
	AFRESH(window);
	descent->offset_q16 += descent->step_q16;
	return window;
}

/* Most strokes light three pixels of a row at most, so a vector shades a column of all the rows. */
SIMD_INLINE void draw_narrow_rows(struct descent descent, vi16 shifts, vi16 levels, vi16 reach,
				  vi16 pitch)
{
	vi16 columns[NARROW_WINDOW], place = pitch - reach;
	UNROLLED
	for (int i = 0; i < NARROW_WINDOW; i++, place += pitch)
		columns[i] = shade(distance_i16(place, shifts), reach, levels);
	/* No level is above 255, so each light fits its byte. */
	const vi16 first_two = columns[0] | (vi16)((vu16)columns[1] << 8);
	const vi16 light[] = { zip_low_16(first_two, columns[2]),
			       zip_high_16(first_two, columns[2]) };
	uint8_t *windows[BAND_ROWS];
	uint32_t fours[BAND_ROWS];
	UNROLLED
	for (int row = 0; row < BAND_ROWS; row++) {
		windows[row] = next_window(&descent);
		memcpy(&fours[row], windows[row], sizeof *fours);
	}
	const vu32 upper = { fours[0], fours[1], fours[2], fours[3] };
	const vu32 lower = { fours[4], fours[5], fours[6], fours[7] };
	const vu32 tones[] = { (vu32)add_clamp_u8((vu8)upper, (vu8)light[0]),
			       (vu32)add_clamp_u8((vu8)lower, (vu8)light[1]) };
	UNROLLED
	for (int row = 0; row < BAND_ROWS; row++) {
		uint32_t four = tones[row / 4][row % 4];
		memcpy(windows[row], &four, sizeof four);
	}
}

/* Two rows' windows make a vector. All are read before any is written, so a core need not wait. */
SIMD_INLINE void draw_wide_rows(struct descent descent, vi16 shifts, vi16 levels, vi16 reach,
				vi16 places)
{
	typedef uint64_t two_windows __attribute__((vector_size(LANES8)));
	uint8_t *windows[BAND_ROWS];
	uint64_t before[BAND_ROWS];
	vu16 light[BAND_ROWS];
	UNROLLED
	for (int row = 0; row < BAND_ROWS; row++) {
		windows[row] = next_window(&descent);
		memcpy(&before[row], windows[row], sizeof *before);
		light[row] = (vu16)shade(distance_i16(places, splat_i16(shifts[row])), reach,
					 splat_i16(levels[row]));
	}
	UNROLLED
	for (int row = 0; row < BAND_ROWS; row += 2) {
		const two_windows sum = (two_windows)add_clamp_u8(
			(vu8)(two_windows){ before[row], before[row + 1] },
			low_bytes((struct products){ light[row], light[row + 1] }));
		const uint64_t upper = sum[0], lower = sum[1];
		memcpy(windows[row], &upper, sizeof upper);
		memcpy(windows[row + 1], &lower, sizeof lower);
	}
}

/* One window in each row, which starts at the first pixel that the stroke lights there. */
SIMD_INLINE void draw_rows(const struct stroke *stroke, const struct canvas *canvas, int left_q16)
{
	const int slope_q16 = stroke->slope_q16;
	vi16 levels = levels_q5(stroke, canvas->top);
	if (!is_between_ends(stroke, canvas->top))
		levels = cut_ends(levels, stroke, canvas->top);
	vi16 reach = splat_i16(stroke->reach_q10), pitch = splat_i16(stroke->pitch_q10);
	vi16 shifts = (vi16)multiply_high_u16((vu16)ramp(left_q16, slope_q16), (vu16)pitch);
	struct descent descent = { canvas->tones, left_q16,
				   (int64_t)canvas->stride * ONE_Q16 + slope_q16 };
	if (stroke->narrow) {
		draw_narrow_rows(descent, shifts, levels, reach, pitch);
		return;
	}
	draw_wide_rows(descent, shifts, levels, reach,
		       ramp(stroke->pitch_q10, stroke->pitch_q10) - reach);
}

struct columns {
	int first, last;
};

/* Those in which a flat stroke lights the band. */
SIMD_INLINE struct columns columns_in_band(const struct stroke *stroke, const struct canvas *canvas)
{
	int first = stroke->start_q8 >> 8, last = stroke->end_q8 >> 8;
	int slope_q16 = stroke->slope_q16, reach_q16 = stroke->reach_q10 * 64;
	if (slope_q16) {
		int top_q16 = canvas->top * ONE_Q16 - across_at(stroke, first);
		int above = (top_q16 - reach_q16) / slope_q16;
		int below = (top_q16 + (BAND_ROWS - 1) * ONE_Q16 + reach_q16) / slope_q16;
		last = min_int(last, first + max_int(above, below));
		first += max_int(min_int(above, below), 0);
	}
	return (struct columns){ max_int(first, 0), min_int(last, canvas->width - 1) };
}

SIMD_INLINE void draw_columns(const struct stroke *stroke, const struct canvas *canvas)
{
	const struct columns columns = columns_in_band(stroke, canvas);
	const int slope_q16 = stroke->slope_q16, drop_q16 = (STROKE_WINDOW - 1) * slope_q16;
	const int up_q16 = min_int(drop_q16, 0) - stroke->reach_q10 * 64 + ONE_Q16;
	const int down_q16 = max_int(drop_q16, 0) + stroke->reach_q10 * 64;
	const vi16 reach = splat_i16(stroke->reach_q10), drops = ramp(0, (slope_q16 + 32) >> 6);
	int y_q16 = across_at(stroke, columns.first) - canvas->top * ONE_Q16;

	for (int x = columns.first; x <= columns.last; x += STROKE_WINDOW) {
		int row = max_int((y_q16 + up_q16) >> 16, 0);
		int last = min_int((y_q16 + down_q16) >> 16, BAND_ROWS - 1);
		vi16 levels = levels_q5(stroke, x);
		if (!is_between_ends(stroke, x))
			levels = cut_ends(levels, stroke, x);
		vi16 height = splat_i16(row * 1024 - (y_q16 >> 6));
		uint8_t *tones = canvas->tones + row * canvas->stride;
		if (window_fits(x, canvas))
			for (; row <= last; row++, tones += canvas->stride, height += 1024)
				add_to_eight_bytes(tones + x, shade(distance_i16(height, drops),
								    reach, levels));
		else
			for (; row <= last; row++, tones += canvas->stride, height += 1024)
				add_over_edge(tones, x, canvas->width,
					      shade(distance_i16(height, drops), reach, levels));
		y_q16 += STROKE_WINDOW * slope_q16;
	}
}

/* In each half, a byte for each of 16 runs, which is zero only if the run is. */
SIMD_INLINE vu8 lit_runs(const uint8_t *tones)
{
	vu8 runs[16];
	UNROLLED
	for (int i = 0; i < 16; i++)
		runs[i] = load_halves(tones + i * RUN_PIXELS, tones + (16 + i) * RUN_PIXELS);
	UNROLLED
	for (int i = 0; i < 8; i++)
		runs[i] = merge_pairs(runs[2 * i], runs[2 * i + 1]);
	UNROLLED
	for (int i = 0; i < 4; i++)
		runs[i] = merge_pairs(runs[2 * i], runs[2 * i + 1]);
	return merge_pairs(merge_pairs(runs[0], runs[1]), merge_pairs(runs[2], runs[3]));
}

/* The same for four runs, in the first bytes. */
SIMD_INLINE vu8 four_lit_runs(const uint8_t *tones)
{
	vu8 runs[4];
	UNROLLED
	for (int i = 0; i < 4; i++)
		runs[i] = load_halves(tones + i * RUN_PIXELS, tones);
	vu8 merged = merge_pairs(merge_pairs(runs[0], runs[1]), merge_pairs(runs[2], runs[3]));
	merged = merge_pairs(merged, merged);
	return merge_pairs(merged, merged);
}

/* Looking for light afterwards costs far less than marking each window, and marks fewer runs. */
SIMD_INLINE void mark_lit_runs(const struct canvas *canvas, uint8_t *marks)
{
	const int step = LANES8 * RUN_PIXELS, whole = canvas->width / step * step;
	for (int row = 0; row < BAND_ROWS; row++, marks += canvas->stride / RUN_PIXELS) {
		const uint8_t *tones = canvas->tones + row * canvas->stride;
		const uint8_t *end = tones + canvas->width;
		uint8_t *some = marks;
		for (const uint8_t *last = tones + whole; tones < last;
		     tones += step, some += LANES8)
			store_u8(some, load_u8(some) | min_u8(lit_runs(tones), splat_u8(1)));
		for (; tones < end; tones += 4 * RUN_PIXELS, some += 4) {
			uint32_t four;
			memcpy(&four, some, sizeof four);
			four |= ((vu32)min_u8(four_lit_runs(tones), splat_u8(1)))[0];
			memcpy(some, &four, sizeof four);
		}
	}
}

/* Apart, so that the plain strokes have the registers to themselves. */
static __attribute__((noinline)) void draw_others(const struct stroke *strokes, uint64_t bits,
						  struct canvas canvas)
{
	for (; bits; bits &= bits - 1) {
		const struct stroke *stroke = &strokes[lowest_bit(bits)];
		if (stroke->windows)
			draw_rows_with_care(stroke, canvas);
		else
			draw_columns(stroke, &canvas);
	}
}

/* Returns the bits of the strokes that it left. */
SIMD_INLINE uint64_t draw_plain(const struct stroke *strokes, uint64_t bits,
				const struct canvas *canvas)
{
	uint64_t others = 0;
	for (; bits; bits &= bits - 1) {
		const struct stroke *stroke = &strokes[lowest_bit(bits)];
		AFRESH(stroke);
		const int across_q16 = across_at(stroke, canvas->top);
		const bool plain = across_q16 - stroke->plain_from_q16 < stroke->plain_length_q16;
		if (__builtin_expect(plain, true))
			draw_rows(stroke, canvas, across_q16);
		else
			others |= bits & -bits;
	}
	return others;
}

static void draw(const struct lines *lines, struct band *band)
{
	const struct canvas canvas = { band->tones, band->stride, band->top,
				       lines->view.panel.width };
	const int bands = band_count(lines->view.panel);
	const int words = divide_up(lines->count, STROKES_PER_WORD);
	const uint64_t *crossings = lines->crossings + band->index;
	uint64_t any = 0;
	const struct stroke *strokes = lines->strokes;
	for (int word = 0; word < words; word++, strokes += STROKES_PER_WORD, crossings += bands) {
		any |= *crossings;
		uint64_t others = draw_plain(strokes, *crossings, &canvas);
		if (__builtin_expect(others != 0, false))
			draw_others(strokes, others, canvas);
	}
	if (any)
		mark_lit_runs(&canvas, band->marks);
}

ISA_TABLE(lines_kernels) = { draw };

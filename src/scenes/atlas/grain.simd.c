#include "scenes/atlas/grain.h"

#include "base/memory.h"
#include "draw/palette.h"
#include "draw/simd.h"

struct brush {
	vu8 gain, width, body_fade, halo_fade;
	vu8 line_phases[SPIRAL_FAMILIES], line_fade;
};

SIMD_INLINE vu8 read_thresholds(const struct threshold_taps *taps, int row)
{
	struct products sum = { (vu16)splat_i16(taps->bias), (vu16)splat_i16(taps->bias) };
	UNROLLED
	for (int i = 0; i < 4; i++) {
		const uint8_t *tap = taps->taps[i] + row * THRESHOLD_STRIDE;
		struct products part = multiply_wide(load_halves(tap, tap + THRESHOLD_STRIDE),
						     splat_u8(taps->weights[i]));
		sum.low += part.low;
		sum.high += part.high;
	}
	return high_bytes(sum);
}

/* min(value, width) * gain / 32, where width * gain is under 8192. */
SIMD_INLINE vu8 ramp_up(vu8 value, vu8 width, vu8 gain)
{
	struct products level = multiply_wide(min_u8(value, width), gain);
	level.low <<= 3;
	level.high <<= 3;
	return high_bytes(level);
}

SIMD_INLINE vu8 level_of(vu8 tone, vu8 threshold, const struct brush *brush)
{
	vu8 lead = subtract_clamp_u8(tone, threshold);
	return min_u8(ramp_up(lead, brush->width, brush->gain), splat_u8(LEVEL_MAX));
}

SIMD_INLINE vu8 engraved(vu8 grain, const struct engraving *engraving, int row,
			 const struct brush *brush)
{
	int first = row * RUN_PIXELS;
	vu8 level = subtract_clamp_u8(load_u8(engraving->level + first), brush->line_fade);
	vu8 line = { 0 };
	UNROLLED
	for (int i = 0; i < SPIRAL_FAMILIES; i++) {
		vu8 past = load_u8(engraving->families[i].phase + first) - brush->line_phases[i];
		vu8 lost = ramp_up(min_u8(past, -past), splat_u8(ENGRAVING_REACH),
				   load_u8(engraving->families[i].gain + first));
		line = max_u8(line, subtract_clamp_u8(level, lost));
	}
	return max_u8(grain, min_u8(add_clamp_u8(grain, line), splat_u8(LEVEL_MAX)));
}

SIMD_INLINE vu8 grained(vu8 out, const struct cell_pixels *pixels,
			const struct threshold_taps *taps, int row, const struct brush *brush,
			bool body, bool halo)
{
	int first = row * RUN_PIXELS;
	vu8 threshold = read_thresholds(taps, row);
	if (body) {
		vu8 tone = subtract_clamp_u8(load_u8(pixels->tone + first), brush->body_fade);
		out &= (vu8)(load_u8(pixels->veil + first) <= brush->body_fade);
		out = max_u8(out, level_of(tone, threshold, brush));
	}
	if (halo) {
		vu8 tone = subtract_clamp_u8(load_u8(pixels->aura + first), brush->halo_fade);
		out = max_u8(out, (vu8)((vu16)level_of(tone, threshold, brush) << ACCENT_SHIFT));
	}
	return out;
}

/* With nothing stored between them, a simple core can work on these vectors side by side. */
#ifdef __arm__
#define TOGETHER 2
#else
#define TOGETHER 4
#endif

SIMD_INLINE void store_rows(uint8_t *tones, ptrdiff_t stride, const vu8 rows[TOGETHER])
{
	UNROLLED
	for (int i = 0; i < TOGETHER; i++, tones += HALVES * stride)
		store_halves(tones, tones + stride, rows[i]);
}

SIMD_INLINE vu8 load_row(const uint8_t *tones, ptrdiff_t stride, int row)
{
	return load_halves(tones + row * stride, tones + (row + 1) * stride);
}

SIMD_INLINE void engrave_cell(uint8_t *tones, ptrdiff_t stride, const struct engraving *engraving,
			      const struct brush *brush)
{
	UNROLLED
	for (int first = 0; first < BAND_ROWS; first += TOGETHER * HALVES) {
		vu8 rows[TOGETHER];
		UNROLLED
		for (int i = 0, row = first; i < TOGETHER; i++, row += HALVES)
			rows[i] = engraved(load_row(tones, stride, row), engraving, row, brush);
		store_rows(tones + first * stride, stride, rows);
	}
}

SIMD_INLINE void draw_cell(uint8_t *tones, ptrdiff_t stride, const struct cell_pixels *pixels,
			   const struct threshold_taps *taps, const struct brush *brush, bool body,
			   bool halo)
{
	UNROLLED
	for (int first = 0; first < BAND_ROWS; first += TOGETHER * HALVES) {
		vu8 rows[TOGETHER];
		UNROLLED
		for (int i = 0, row = first; i < TOGETHER; i++, row += HALVES)
			rows[i] = grained(load_row(tones, stride, row), pixels, taps, row, brush,
					  body, halo);
		store_rows(tones + first * stride, stride, rows);
	}
}

SIMD_INLINE void fetch_cell(const struct grain_job *job, const struct cell *cell,
			    const struct cell_pixels *pixels, int halo_from)
{
	if (cell->has_body) {
		fetch_once(pixels->tone, sizeof pixels->tone);
		fetch_once(pixels->veil, sizeof pixels->veil);
	}
	if (cell->brightest_aura > halo_from)
		fetch_once(pixels->aura, sizeof pixels->aura);
	if (cell->engraving >= 0)
		fetch_once(&job->engravings[cell->engraving], sizeof *job->engravings);
}

static void draw(const struct grain_job *job, const struct cell *cells,
		 const struct cell_pixels *pixels, int count, struct band *band_to_draw)
{
	struct band band = *band_to_draw;
	const struct thresholds *thresholds = job->thresholds;
	const struct brush brush = {
		splat_u8(job->ramp.gain),
		splat_u8(job->ramp.width),
		splat_u8(job->body_fade),
		splat_u8(job->halo_fade),
		{ splat_u8(job->line_phases[0]), splat_u8(job->line_phases[1]) },
		splat_u8(job->line_fade),
	};
	const int halo_from = job->halo_fade + FAINTEST_TONE;
	struct flow_row flow;
	flow_read_row(job->flow, band.top, &flow);

	for (int i = 0; i < count; i++) {
		if (i + 1 < count)
			fetch_cell(job, &cells[i + 1], &pixels[i + 1], halo_from);
		const struct cell cell = cells[i];
		bool halo = cell.brightest_aura > halo_from;
		if (!halo && !cell.has_body)
			continue;
		struct point shift = flow_shift_q8(&flow, cell.left);
		const struct threshold_taps taps =
			thresholds_at(thresholds, (struct point){ cell.left * 256 + shift.x,
								  band.top * 256 + shift.y });

		uint8_t *tones = band.tones + cell.left;
		if (!halo)
			draw_cell(tones, band.stride, &pixels[i], &taps, &brush, true, false);
		else if (!cell.has_body)
			draw_cell(tones, band.stride, &pixels[i], &taps, &brush, false, true);
		else
			draw_cell(tones, band.stride, &pixels[i], &taps, &brush, true, true);

		if (cell.engraving >= 0)
			engrave_cell(tones, band.stride, &job->engravings[cell.engraving], &brush);

		uint8_t *marks = band.marks + (unsigned)cell.left / RUN_PIXELS;
		UNROLLED
		for (int row = 0; row < BAND_ROWS; row++)
			marks[row * ((size_t)band.stride / RUN_PIXELS)] = 1;
	}
}

ISA_TABLE(grain_kernels) = { draw };

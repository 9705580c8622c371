#include "scenes/galaxy/kernels.h"

#include "base/memory.h"
#include "draw/palette.h"
#include "draw/simd.h"

SIMD_INLINE vi32 clamp_i32(vi32 value, int low, int high)
{
	return min_i32(max_i32(value, splat_i32(low)), splat_i32(high));
}

SIMD_INLINE void advance_axis(int32_t *places, int32_t *coasts, int attractor, vi32 drag_q31)
{
	const vi32 place = load_i32(places), coast = load_i32(coasts);
	const vi32 pull = clamp_i32(attractor - place, -PULL_REACH, PULL_REACH) >> PULL_SHIFT;
	store_i32(places, place + multiply_q31(coast, drag_q31));
	store_i32(coasts, coast + multiply_q31(pull - coast, drag_q31));
}

static void advance(struct particle_batch *batches, int count, const struct drift *given)
{
	const struct drift drift = *given;
	const vi32 drag_q31 = splat_i32(drift.drag_q31);
	const vi32 oldest_q31 = splat_i32(INT32_MAX - drift.ageing_q31);
	for (struct particle_batch *batch = batches; batch < batches + count; batch++) {
		if (batch + 1 < batches + count)
			fetch_once(batch + 1, offsetof(struct particle_batch, pace));
		UNROLLED
		for (int i = 0; i < PARTICLE_BATCH; i += LANES32) {
			advance_axis(batch->x + i, batch->coast_x + i, drift.attractor.x, drag_q31);
			advance_axis(batch->y + i, batch->coast_y + i, drift.attractor.y, drag_q31);
			store_i32(batch->age_q31 + i,
				  min_i32(load_i32(batch->age_q31 + i), oldest_q31) +
					  drift.ageing_q31);
		}
	}
}

SIMD_INLINE void store_spots(struct spot *spots, vi32 x, vi32 y, vi32 radius, vi32 level)
{
	const vi16 places[] = { zip_low_32((vi16)x, (vi16)y), zip_high_32((vi16)x, (vi16)y) };
	const vi16 looks[] = { zip_low_32((vi16)radius, (vi16)level),
			       zip_high_32((vi16)radius, (vi16)level) };
	UNROLLED
	for (int i = 0; i < 2; i++) {
		struct spot *first = spots + 2 * i, *second = first + 4 * (HALVES - 1);
		store_halves(first, second, (vu8)zip_low_64(places[i], looks[i]));
		store_halves(first + 1, second + 1, (vu8)zip_high_64(places[i], looks[i]));
	}
}

SIMD_INLINE vi32 slant_q13(vi32 x, vi32 y, int x_axis_q18, int y_axis_q18)
{
	return multiply_q31(x, splat_i32(x_axis_q18)) + multiply_q31(y, splat_i32(y_axis_q18));
}

/* Whether a place is within `margin` of a length that starts at 0. */
SIMD_INLINE vi32 is_within(vi32 place, int length, int margin)
{
	return (vu32)(place + margin) < (uint32_t)(length + 2 * margin);
}

static void project(const struct particle_batch *restrict batch,
		    const struct exposure *restrict exposure, struct glimpse *restrict seen)
{
	const struct lens *lens = &exposure->lens;
	int32_t depths_q16[PARTICLE_BATCH], nearness_q16[PARTICLE_BATCH];
	UNROLLED
	for (int i = 0; i < PARTICLE_BATCH; i += LANES32) {
		const vi32 age_q31 = load_i32(batch->age_q31 + i);
		const vi32 pace = load_i32(batch->pace + i) +
				  multiply_q31(load_i32(batch->thrust + i), age_q31);
		store_i32(depths_q16 + i, max_i32(DEPTH_UNIT + multiply_q31(pace, age_q31),
						  splat_i32(NEAREST_DEPTH)) >>
						  8);
	}
	/* No vector unit divides integers. */
	UNROLLED
	for (int i = 0; i < PARTICLE_BATCH; i++)
		nearness_q16[i] = (int32_t)(UINT32_MAX / (uint32_t)depths_q16[i]);

	UNROLLED
	for (int i = 0; i < PARTICLE_BATCH; i += LANES32) {
		const vi32 near_q26 = load_i32(nearness_q16 + i) << 10;
		const vi32 x = load_i32(batch->x + i), y = load_i32(batch->y + i);
		const vi32 x_q8 =
			lens->vanishing_q8.x +
			multiply_q31(slant_q13(x, y, lens->x_axis_q18.x, lens->y_axis_q18.x) +
					     lens->shift_q13.x,
				     near_q26);
		const vi32 y_q8 =
			lens->vanishing_q8.y +
			multiply_q31(slant_q13(x, y, lens->x_axis_q18.y, lens->y_axis_q18.y) +
					     lens->shift_q13.y,
				     near_q26);

		/* It kindles, and fades over the later half of its life or as it reaches the
		 * viewer. */
		const vi32 age_q14 = load_i32(batch->age_q31 + i) >> 17;
		const vi32 presence_q13 =
			min_i32(min_i32((1 << 14) - 1 - age_q14,
					age_q14 * 4 + load_i32(batch->kindled_q13 + i)),
				min_i32(load_i32(depths_q16 + i) - (NEAREST_DEPTH >> 8),
					splat_i32(KINDLED_Q13)));
		const vi32 light_q23 = (near_q26 >> 16) * presence_q13;
		const vi32 glare = multiply_q31(load_i32(batch->magnitude + i) *
							load_i32(exposure->gains_q8 + i),
						light_q23);
		const vi32 radius_q8 =
			exposure->finest_q8 +
			(max_i32(glare - TONE_MAX, splat_i32(0)) * exposure->growth_q8 >> 8);
		const vi32 shows = is_within(x_q8, lens->view.panel.width * SPOT_PIXEL,
					     4 * exposure->finest_q8) &
				   is_within(y_q8, lens->view.panel.height * SPOT_PIXEL,
					     4 * exposure->finest_q8);

		store_i32(seen->x_q8 + i, x_q8);
		store_i32(seen->y_q8 + i, y_q8);
		if (i < BATCH_SPARKS)
			store_i32(seen->glare + i, glare);
		/* Far clouds crowd together, so they dim faster than stars do. */
		if (i >= FIRST_CLOUD)
			store_i32(seen->cloud + i,
				  multiply_q31(load_i32(batch->cloud + i) * exposure->cloud_gain,
					       ((near_q26 >> 16) + FAR_CLOUD_Q10) *
						       (light_q23 >> 10)));
		if (i < BATCH_STARS)
			store_spots(seen->spots + i, x_q8, y_q8, radius_q8,
				    clamp_i32(glare - UNSEEN, 0, TONE_MAX) & shows);
	}
}

/* Two neighbouring sums. */
typedef int32_t pair __attribute__((vector_size(8)));

SIMD_INLINE void add_pair(int32_t *sums, pair more)
{
	pair sum;
	memcpy(&sum, sums, sizeof sum);
	sum += more;
	memcpy(sums, &sum, sizeof sum);
}

static void deposit(const struct glimpse *restrict seen, struct grid grid, int32_t *restrict sums)
{
	enum { SQUARE_SHIFT = 11, SQUARE_Q8 = HAZE_SQUARE * SPOT_PIXEL };
	_Static_assert(SQUARE_Q8 == 1 << SQUARE_SHIFT, "the shift divides by a square");
	int32_t firsts[PARTICLE_BATCH];
	pair above[PARTICLE_BATCH], below[PARTICLE_BATCH];
	for (int i = FIRST_CLOUD; i < PARTICLE_BATCH; i += LANES32) {
		const vi32 x_q8 = load_i32(seen->x_q8 + i), y_q8 = load_i32(seen->y_q8 + i);
		const vi32 column = x_q8 >> SQUARE_SHIFT, row = y_q8 >> SQUARE_SHIFT;
		const vi32 inside =
			is_within(column, grid.columns - 1, 1) & is_within(row, grid.rows - 1, 1);
		const vi32 right_q31 = (x_q8 & (SQUARE_Q8 - 1)) << (31 - SQUARE_SHIFT);
		const vi32 down_q31 = (y_q8 & (SQUARE_Q8 - 1)) << (31 - SQUARE_SHIFT);
		const vi32 cloud = load_i32(seen->cloud + i) & inside;
		const vi32 right = multiply_q31(cloud, right_q31), left = cloud - right;
		const vi32 low_left = multiply_q31(left, down_q31),
			   low_right = multiply_q31(right, down_q31);
		store_i32(firsts + i, (row * grid.stride + column) & inside);
		store_pairs_i32(above + i, left - low_left, right - low_right);
		store_pairs_i32(below + i, low_left, low_right);
	}
	int32_t *const lower_sums = sums + grid.stride;
#pragma GCC unroll 24
	for (int i = FIRST_CLOUD; i < PARTICLE_BATCH; i++) {
		add_pair(sums + firsts[i], above[i]);
		add_pair(lower_sums + firsts[i], below[i]);
	}
}

/* These two take a group at a time: a simple core would wait on each lone vector. */
static void gather(const int32_t *restrict sums, struct grid grid, int gain_q31,
		   int16_t *restrict cells)
{
	typedef int16_t narrow __attribute__((vector_size(LANES8 / 2)));
	for (int row = 0; row < grid.rows; row++, sums += grid.stride, cells += grid.stride) {
		for (ptrdiff_t i = 0; i < grid.columns; i += HAZE_GROUP) {
			narrow some[HAZE_GROUP / LANES32];
			UNROLLED
			for (int j = 0; j < COUNT_OF(some); j++)
				some[j] = __builtin_convertvector(
					clamp_i32(multiply_q31(load_i32(sums + i + j * LANES32),
							       splat_i32(gain_q31)),
						  -CELL_FULL, CELL_FULL),
					narrow);
			UNROLLED
			for (int j = 0; j < COUNT_OF(some); j++)
				memcpy(cells + i + j * LANES32, &some[j], sizeof *some);
		}
	}
}

static void blur(const int16_t *from, int reach, struct grid grid, int16_t *to)
{
	for (int row = 0; row < grid.rows; row++, from += grid.stride, to += grid.stride) {
		const int16_t *before = from - reach, *after = from + reach;
		for (ptrdiff_t i = 0; i < grid.columns; i += HAZE_GROUP) {
			vu8 blurred[HAZE_GROUP / LANES16];
			UNROLLED
			for (int j = 0; j < COUNT_OF(blurred); j++) {
				const ptrdiff_t at = i + j * LANES16;
				const vi16 sides =
					(load_i16(before + at) + load_i16(after + at)) >> 1;
				blurred[j] = (vu8)((sides + load_i16(from + at)) >> 1);
			}
			store_vectors(to + i, blurred, COUNT_OF(blurred));
		}
	}
}

static void develop(int16_t *const blurs[BLURS], struct grid grid, int brightest_q7,
		    struct haze *haze)
{
	const int16_t *fine = blurs[0], *middle = blurs[1], *wide = blurs[2], *widest = blurs[3];
	for (int row = 0; row < grid.rows; row++) {
		int16_t *corners_q7 = haze->corners_q7 + row * haze->stride;
		const ptrdiff_t first = row * grid.stride;
		for (ptrdiff_t i = 0; i < grid.columns; i += LANES16) {
			const vi16 light_q15 =
				((load_i16(fine + first + i) + load_i16(middle + first + i)) >> 1) +
				((load_i16(wide + first + i) + load_i16(widest + first + i)) >> 1);
			/* Film: steep at first, and ever slower towards white. */
			const vi16 dark_q15 =
				INT16_MAX - max_i16(light_q15 - FOG_Q15, splat_i16(0));
			vi16 left_q15 = multiply_q15(dark_q15, dark_q15);
			left_q15 = multiply_q15(left_q15, left_q15);
			store_i16(corners_q7 + i,
				  multiply_q15(INT16_MAX - left_q15, splat_i16(brightest_q7)));
		}
	}
}

ISA_TABLE(galaxy_kernels) = { advance, project, deposit, gather, blur, develop };

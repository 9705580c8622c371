#include "draw/spots.h"

#include "base/memory.h"

/* A spot is solid to this far inside its radius, and has faded out this far beyond it. */
#define EDGE_INSIDE (SPOT_PIXEL / 2)
#define EDGE_OUTSIDE SPOT_PIXEL

static int solid_q15(int radius_q8)
{
	int ratio_q16 = progress_q16(radius_q8 - EDGE_INSIDE, 0, radius_q8 + EDGE_OUTSIDE);
	return min_int(INT16_MAX, (ONE_Q16 - scale_q16(ratio_q16, ratio_q16)) / 2);
}

/* The same profile as the disc kernel's, so that a spot grows out of the stamps unseen. */
static void fill_stamp(uint8_t *stamp, int radius_q8, struct point phase)
{
	int reach_q8 = radius_q8 + EDGE_OUTSIDE, solid = solid_q15(radius_q8);
	for (int i = 0; i < STAMP_BYTES; i++) {
		int x = (i % STAMP_SIDE - 1) * SPOT_PIXEL - phase.x * STAMP_PHASE_STEP;
		int y = (i / STAMP_SIDE - 1) * SPOT_PIXEL - phase.y * STAMP_PHASE_STEP;
		int within_q16 = ONE_Q16 - progress_q16(x * x + y * y, 0, reach_q8 * reach_q8);
		int edge_q16 = progress_q16(within_q16 / 2, 0, solid);
		stamp[i] = (uint8_t)min_int(UINT8_MAX, (scale_q16(edge_q16, edge_q16) + 128) >> 8);
	}
}

static void fill_stamps(uint8_t *stamps)
{
	for (int size = 0; size < STAMP_SIZES; size++)
		for (int i = 0; i < STAMP_PHASES * STAMP_PHASES; i++, stamps += STAMP_BYTES)
			fill_stamp(stamps, SPOT_FINEST + size * STAMP_SIZE_STEP,
				   (struct point){ i % STAMP_PHASES, i / STAMP_PHASES });
}

bool spots_init(struct spots *spots, int capacity, const struct view *view, enum isa isa)
{
	size_t bands = band_count(view->panel), chunks = bands + 2 * capacity / STAMPS_PER_CHUNK;
	*spots = (struct spots){
		.view = *view,
		.kernels = spots_kernels_for(isa),
		.stampings = aligned_alloc(CACHE_LINE,
					   chunks * STAMPS_PER_CHUNK * sizeof *spots->stampings),
		.earlier = malloc(chunks * sizeof *spots->earlier),
		.ends = malloc(bands * sizeof *spots->ends),
		.cells = malloc(DISC_TIERS * bands * sizeof *spots->cells),
		.tiers_used = DISC_TIERS,
		.discs = malloc(capacity * sizeof *spots->discs),
	};
	if (!spots->stampings || !spots->earlier || !spots->ends || !spots->cells || !spots->discs)
		return false;
	fill_stamps(spots->stamps);
	spots_clear(spots);
	return true;
}

void spots_finish(struct spots *spots)
{
	free(spots->stampings);
	free(spots->earlier);
	free(spots->ends);
	free(spots->cells);
	free(spots->discs);
}

void spots_clear(struct spots *spots)
{
	int bands = band_count(spots->view.panel);
	for (int band = 0; band < bands; band++)
		spots->ends[band] = band * STAMPS_PER_CHUNK;
	for (int cell = spots->tiers_used * bands; cell--;)
		spots->cells[cell] = -1;
	spots->chunks_used = bands;
	spots->tiers_used = spots->discs_used = 0;
}

/* A glow's skirt is level * within^2 / 8, which is under one tone while within^2 < 8 / level. */
static int faint_q15(int level)
{
	return (int)sqrt_int(8 * 256 * 256 / max_int(level, 24)) * (ONE_Q15 / 256);
}

static void file_disc(struct spots *spots, struct point at, int reach_q8, int solid, int level)
{
	const struct size panel = spots->view.panel;
	int top = max_int(0, (at.y - reach_q8 + SPOT_PIXEL / 2) >> 8);
	int bottom = min_int(panel.height - 1, (at.y + reach_q8 - SPOT_PIXEL / 2) >> 8);
	if (top > bottom || at.x + reach_q8 <= 0 || at.x - reach_q8 >= panel.width * SPOT_PIXEL)
		return;
	int first = top / BAND_ROWS, last = bottom / BAND_ROWS, tier = 0;
	while ((last >> tier) > (first >> tier) + 1)
		tier++;
	int *cell = &spots->cells[tier * band_count(panel) + (first >> tier)];
	spots->discs[spots->discs_used] = (struct disc){
		at.x,  at.y,           reach_q8,       divide_up(1 << 30, reach_q8),
		*cell, (int16_t)solid, (int16_t)level, (int16_t)(solid ? 0 : faint_q15(level)),
	};
	*cell = spots->discs_used++;
	spots->tiers_used = max_int(spots->tiers_used, tier + 1);
}

void spots_file_solid_disc(struct spots *spots, struct point at, int radius_q8, int level)
{
	radius_q8 = min_int(radius_q8, SPOT_LARGEST);
	file_disc(spots, at, radius_q8 + EDGE_OUTSIDE, solid_q15(radius_q8), level);
}

void spots_add_glow(struct spots *spots, struct spot glow)
{
	const struct point at = { glow.x_q8, glow.y_q8 };
	const struct point corner = { spots->view.picture.width * SPOT_PIXEL,
				      spots->view.picture.height * SPOT_PIXEL };
	if (glow.level)
		file_disc(spots, point_turn(at, corner, spots->view.rotation),
			  clamp_int(glow.radius_q8, SPOT_PIXEL, SPOT_LARGEST), 0, glow.level);
}

static void draw_stampings(const struct spots *spots, struct band *band)
{
	uint32_t end = spots->ends[band->index];
	int count = (int)(end % STAMPS_PER_CHUNK);
	for (int chunk = (int)(end / STAMPS_PER_CHUNK);; chunk = spots->earlier[chunk]) {
		if (chunk != band->index)
			fetch_once(spots->stampings + spots->earlier[chunk] * STAMPS_PER_CHUNK,
				   STAMPS_PER_CHUNK * sizeof *spots->stampings);
		spots->kernels->stamp(spots->stampings + chunk * STAMPS_PER_CHUNK, count,
				      spots->stamps, band);
		if (chunk == band->index)
			return;
		count = STAMPS_PER_CHUNK;
	}
}

static void draw_cell(const struct spots *spots, int first, struct band *band)
{
	const int top_q8 = band->top * SPOT_PIXEL + SPOT_PIXEL / 2;
	const int bottom_q8 = top_q8 + (BAND_ROWS - 1) * SPOT_PIXEL;
	for (int i = first; i >= 0; i = spots->discs[i].next) {
		const struct disc *disc = &spots->discs[i];
		if (disc->y_q8 + disc->reach_q8 > top_q8 && disc->y_q8 - disc->reach_q8 < bottom_q8)
			spots->kernels->disc(disc, spots->view.panel.width, band);
	}
}

void spots_draw(const struct spots *spots, struct band *band)
{
	draw_stampings(spots, band);
	for (int tier = 0; tier < spots->tiers_used; tier++) {
		const int *cells = spots->cells + tier * band_count(spots->view.panel);
		int own = band->index >> tier;
		for (int cell = max_int(0, own - 1); cell <= own; cell++)
			draw_cell(spots, cells[cell], band);
	}
}

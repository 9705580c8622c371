#include "draw/points.h"

#include "base/memory.h"

#include "draw/palette.h"

bool points_init(struct points *points, int capacity, const struct view *view, enum isa isa)
{
	size_t bands = band_count(view->panel), chunks = bands + capacity / POINTS_PER_CHUNK;
	*points = (struct points){
		.view = *view,
		.kernels = points_kernels_for(isa),
		.offsets = aligned_alloc(CACHE_LINE,
					 chunks * POINTS_PER_CHUNK * sizeof *points->offsets),
		.earlier = malloc(chunks * sizeof *points->earlier),
		.ends = malloc(bands * sizeof *points->ends),
	};
	if (!points->offsets || !points->earlier || !points->ends)
		return false;
	points_clear(points);
	return true;
}

void points_finish(struct points *points)
{
	free(points->offsets);
	free(points->earlier);
	free(points->ends);
}

void points_clear(struct points *points)
{
	int bands = band_count(points->view.panel);
	for (int band = 0; band < bands; band++)
		points->ends[band] = band * POINTS_PER_CHUNK;
	points->chunks_used = bands;
}

static inline void plot_one(size_t offset, const struct shade *shade, struct band band)
{
	band.tones[offset] = shade->after[band.tones[offset]];
	band_mark(&band, (int)offset);
}

static inline void plot(const uint16_t *offsets, size_t count, const struct shade *shade,
			struct band band)
{
	/* Four are read first: the compiler must take each tone for a possible offset. */
	for (; count >= 4; count -= 4, offsets += 4) {
		const size_t four[] = { offsets[0], offsets[1], offsets[2], offsets[3] };
#pragma GCC unroll 4
		for (int i = 0; i < 4; i++)
			plot_one(four[i], shade, band);
	}
	while (count--)
		plot_one(*offsets++, shade, band);
}

void points_draw(const struct points *points, const struct shade *shade, struct band *band)
{
	uint32_t end = points->ends[band->index];
	int chunk = (int)(end / POINTS_PER_CHUNK);
	size_t count = end % POINTS_PER_CHUNK;
	for (; chunk != band->index; chunk = points->earlier[chunk], count = POINTS_PER_CHUNK) {
		fetch_once(points->offsets + points->earlier[chunk] * POINTS_PER_CHUNK,
			   POINTS_PER_CHUNK * sizeof *points->offsets);
		plot(points->offsets + chunk * POINTS_PER_CHUNK, count, shade, *band);
	}
	plot(points->offsets + chunk * POINTS_PER_CHUNK, count, shade, *band);
}

void shade_init_ink(struct shade *shade, int level, int ceiling)
{
	for (int tone = 0; tone < COUNT_OF(shade->after); tone++)
		shade->after[tone] = (uint8_t)max_int(tone, min_int(tone + level, ceiling));
}

void shade_init_accent(struct shade *shade, int level)
{
	for (int tone = 0; tone < COUNT_OF(shade->after); tone++) {
		int piled = min_int((tone >> ACCENT_SHIFT) + level, LEVEL_MAX);
		bool ink_wins = (tone & LEVEL_MAX) >= piled;
		shade->after[tone] = (uint8_t)(ink_wins ? tone : piled << ACCENT_SHIFT);
	}
}

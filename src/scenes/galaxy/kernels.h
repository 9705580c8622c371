/* The loops over every particle, and over the nebula's cells. */
#pragma once

#include "base/memory.h"
#include "draw/haze.h"
#include "draw/spots.h"
#include "scenes/galaxy/lens.h"

#define PARTICLE_BATCH 32
/* The first particles of each batch are sparks, which come back towards the viewer. */
#define BATCH_SPARKS 5
/* Only those from here on add to the nebula, and the last are dust, which is not a star. */
#define FIRST_CLOUD 8
#define BATCH_STARS 28
#define DEPTH_UNIT (1 << 24)
/* A spark has faded out by the time that it is this near. */
#define NEAREST_DEPTH (DEPTH_UNIT / 8)
/* A velocity settles at the way to the attractor, up to PULL_REACH, halved this many times. */
#define PULL_SHIFT 4
#define PULL_REACH (2 * SPACE_UNIT)
/* A cloud dims with its nearness, times the same plus this. */
#define FAR_CLOUD_Q10 300
/* Stars are this much fainter, which spares drawing those that could not be seen. */
#define UNSEEN 7
#define KINDLED_Q13 (1 << 13)
/* Fainter light than this makes no haze, which keeps the sky clear and unwritten. */
#define FOG_Q15 220
#define BLURS 4
#define CELL_FULL 16383

struct particle_batch {
	int32_t x[PARTICLE_BATCH], y[PARTICLE_BATCH];
	/* A velocity is given as how far the particle would coast before drag stopped it. */
	int32_t coast_x[PARTICLE_BATCH], coast_y[PARTICLE_BATCH];
	/* As a share of its life. Its depth is DEPTH_UNIT + pace * age + thrust * age^2. */
	int32_t age_q31[PARTICLE_BATCH], pace[PARTICLE_BATCH], thrust[PARTICLE_BATCH];
	/* Its tone at depth 1, which may exceed the brightest. */
	int32_t magnitude[PARTICLE_BATCH];
	/* How much of its light it has at birth. It gains the whole in an eighth of its life. */
	int32_t kindled_q13[PARTICLE_BATCH];
	/* What it adds to the nebula, up to 256 either way: dust takes light away. */
	int32_t cloud[PARTICLE_BATCH];
};

/* What project() reads, which is all but the velocities. */
static inline void fetch_batch(const struct particle_batch *batch)
{
	const size_t later = offsetof(struct particle_batch, age_q31);
	fetch_once(batch, offsetof(struct particle_batch, coast_x));
	fetch_once((const char *)batch + later, sizeof *batch - later);
}

struct drift {
	struct point attractor;
	/* The shares of a velocity that drag takes in this step, and of a life that passes. */
	int drag_q31, ageing_q31;
};

/* How particles are turned into light. */
struct exposure {
	struct lens lens;
	/* For each place in a batch, what its magnitude is multiplied by. */
	int32_t gains_q8[PARTICLE_BATCH];
	/* The radius of a faint particle, and how fast it grows once its tone is full. */
	int finest_q8, growth_q8;
	/* What a cloud of 256 at depth 1 adds to the nebula's sums. */
	int cloud_gain;
};

/* A batch as the viewer sees it, on the panel. */
struct glimpse {
	int32_t x_q8[PARTICLE_BATCH], y_q8[PARTICLE_BATCH];
	/* For a spark its tone, were there no brightest. For a cloud, its part of the nebula. */
	int32_t glare[PARTICLE_BATCH], cloud[PARTICLE_BATCH];
	struct spot spots[PARTICLE_BATCH];
};

/* The haze's corners within a border, which is read as dark. Pointers lead to the first corner. */
struct grid {
	int columns, rows, stride;
};

struct galaxy_kernels {
	void (*advance)(struct particle_batch *batches, int count, const struct drift *drift);
	void (*project)(const struct particle_batch *batch, const struct exposure *exposure,
			struct glimpse *seen);
	/* Shares each cloud among the four corners around it. */
	void (*deposit)(const struct glimpse *seen, struct grid grid, int32_t *sums);
	/* Turns sums into cells, within CELL_FULL either way. */
	void (*gather)(const int32_t *sums, struct grid grid, int gain_q31, int16_t *cells);
	/* Weighs each cell 2 to 1 with those `reach` before and after it. */
	void (*blur)(const int16_t *from, int reach, struct grid grid, int16_t *to);
	/* Mixes ever wider blurs of the cells, and bends the sum so that it nears `brightest_q7`.
	 */
	void (*develop)(int16_t *const blurs[BLURS], struct grid grid, int brightest_q7,
			struct haze *haze);
};

ISA_DECLARE(galaxy_kernels)

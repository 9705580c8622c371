/*
 * The twelve tiles of land, in metres. The fjord runs straight up the middle ones, along X = 0.
 * Every tile meets every other in the same low valleys, so any can lie beside or behind any.
 */
#pragma once

#include "scenes/flight/reduce.h"

#define TILE_COLUMNS 3
#define TILES_PER_COLUMN 4
#define TILE_LENGTH 1100
#define TILE_WIDTH 1500
#define FJORD_VERTICES 184
#define RANGE_VERTICES 54
/* The water stands at 0. */
#define BED_HEIGHT (-36)

struct tile {
	struct mesh mesh;
	/* For each vertex: the height that the orb raises it to, and where its snow begins. */
	int16_t raised[MESH_MAX_VERTICES], snowline[MESH_MAX_VERTICES];
};

/* Columns count from the left. */
void tile_init(struct tile *tile, int column, int variant, uint64_t seed);

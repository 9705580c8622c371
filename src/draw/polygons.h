/*
 * Flat triangles, and the convex polygons that clipping leaves of them, in bands of solid colours.
 *
 * A polygon covers the pixels whose centres lie in it, so two that share an edge leave no gap and
 * cover nothing twice. An edge is made smooth by a fringe outside it, which fades over whatever
 * lies behind. Of two neighbours, only the one in front needs a fringe, and no seam can show.
 */
#pragma once

#include "draw/isa.h"
#include "draw/stacks.h"
#include "draw/underlay.h"

#define POLYGON_MAX_CORNERS 6
/* The width of a fringe that only smooths; a wider one blurs. */
#define FRINGE_SHARP_Q8 256
#define FRINGE_WIDEST_Q8 (12 * 256)

/* On a short edge, a wide fringe would stand out like a bristle. */
static inline int fringe_limit_q8(int length_q4)
{
	return FRINGE_SHARP_Q8 + 3 * length_q4;
}

struct polygon {
	int count;
	/* Bit i is for the edge from corner i to the next. */
	unsigned fringed;
	/* In the upright picture, in either order, and within 2^28 of its corner. */
	struct point corners_q4[POLYGON_MAX_CORNERS];
};

struct paint {
	/* The colour runs from one to the other, between these heights of the upright picture. */
	uint32_t top, bottom;
	int top_q4, bottom_q4;
	int fringe_q8;
	/* With an underlay: how far from each pixel it is read. That must lie well in its area. */
	struct point shift;
};

/* The rows between two edges. */
struct trapezium {
	/* In row 0. Rounding these down gives the first pixel inside, and the first beyond. */
	int64_t left_q32, left_slope_q32, right_q32, right_slope_q32;
};

/* It has a pixel in each row if it is steep, or else in each column. */
struct fringe {
	/* At `first`. Rounding it down gives the pixel next to the polygon. */
	int across_q16, slope_q16;
	int width_q8;
	bool steep;
	/* 1 or -1. */
	int outwards;
};

/* Part of a polygon, on the panel. */
struct piece {
	bool is_fringe;
	/* Whether it may reach beyond the left or right of the panel. */
	bool at_side;
	/* Rows, or a shallow fringe's columns; `end` is excluded. */
	int first, end;
	/* Add a pixel's row, or its column on a sideways panel, to find its colour in `ramps`. */
	int ramp;
	/* Add this to a pixel to find it in the underlay, before its row is halved. */
	struct point under;
	union {
		struct trapezium trapezium;
		struct fringe fringe;
	};
};

struct polygons {
	struct view view;
	const struct polygon_kernels *kernels;
	/* If not NULL, its colours are added to the polygons' own. */
	const struct underlay *underlay;
	struct stacks stacks;
	struct piece *pieces;
	uint32_t *ramps;
	int ramps_used, ramps_capacity;
};

/* fill_ramp() may write this many colours too many. */
#define RAMP_OVERRUN 8

struct polygon_kernels {
	void (*fill_ramp)(uint32_t *ramp, int count, uint32_t first, uint32_t last);
	void (*draw)(const struct polygons *polygons, struct band *band);
};

ISA_DECLARE(polygon_kernels)

/* Makes room for about `capacity` polygons. Returns false when memory runs out. */
bool polygons_init(struct polygons *polygons, int capacity, const struct view *view, enum isa isa);
void polygons_finish(struct polygons *polygons);

void polygons_clear(struct polygons *polygons);

/* It goes behind all that were added before it, or is left out if there is no more room. */
void polygons_add(struct polygons *polygons, const struct polygon *polygon,
		  const struct paint *paint);

static inline void polygons_draw(const struct polygons *polygons, struct band *band)
{
	polygons->kernels->draw(polygons, band);
}

static inline struct rect rect_with(struct rect bounds, struct point point)
{
	return (struct rect){ min_int(bounds.left, point.x), min_int(bounds.top, point.y),
			      max_int(bounds.right, point.x), max_int(bounds.bottom, point.y) };
}

/* The right and bottom edges are those of its last corners. */
static inline struct rect polygon_bounds_q4(const struct polygon *polygon)
{
	struct point first = polygon->corners_q4[0];
	struct rect bounds = { first.x, first.y, first.x, first.y };
	for (int i = 1; i < polygon->count; i++)
		bounds = rect_with(bounds, polygon->corners_q4[i]);
	return bounds;
}

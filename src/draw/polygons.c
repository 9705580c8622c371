#include "draw/polygons.h"

#include <stdlib.h>

#include "draw/colour.h"

#define PIECES_PER_POLYGON 4
/* Each edge's fringe, and each pair of a left and a right edge. */
#define MOST_PIECES (POLYGON_MAX_CORNERS + POLYGON_MAX_CORNERS * POLYGON_MAX_CORNERS / 4)
/* A fringe starts this far inside its edge, so that rounding never opens a gap between them. */
#define FRINGE_OVERLAP_Q16 (ONE_Q16 / 32)

/* An edge on the panel, from its upper end. */
struct edge {
	int first, end;
	int64_t x_q32, slope_q32;
};

bool polygons_init(struct polygons *polygons, int capacity, const struct view *view, enum isa isa)
{
	int pieces = capacity * PIECES_PER_POLYGON + MOST_PIECES;
	int height = view->picture.height;
	*polygons = (struct polygons){
		.view = *view,
		.kernels = polygon_kernels_for(isa),
		.pieces = malloc(pieces * sizeof *polygons->pieces),
		.ramps_capacity = 16 * height + capacity * (8 + height / 16),
	};
	polygons->ramps = malloc((polygons->ramps_capacity + RAMP_OVERRUN) * sizeof(uint32_t));
	return stacks_init(&polygons->stacks, view->panel, pieces) && polygons->pieces &&
	       polygons->ramps;
}

void polygons_finish(struct polygons *polygons)
{
	stacks_finish(&polygons->stacks);
	free(polygons->pieces);
	free(polygons->ramps);
}

void polygons_clear(struct polygons *polygons)
{
	stacks_clear(&polygons->stacks);
	polygons->ramps_used = 0;
}

/* The first pixel whose centre is not before this. */
static int pixel_from(int position_q4)
{
	return (position_q4 + 7) >> 4;
}

static struct point transposed(struct point point)
{
	return (struct point){ point.y, point.x };
}

/* Depends on nothing but its ends, so that neighbours agree on it to the last bit. */
static inline bool edge_init(struct edge *edge, struct point upper_q4, struct point lower_q4,
			     int rows)
{
	edge->first = max_int(pixel_from(upper_q4.y), 0);
	edge->end = min_int(pixel_from(lower_q4.y), rows);
	if (edge->first >= edge->end)
		return false;
	int64_t run_q4 = lower_q4.x - upper_q4.x, down_q4 = 16 * edge->first + 8 - upper_q4.y;
	edge->slope_q32 = divide_wide(run_q4 * ((int64_t)1 << 32), lower_q4.y - upper_q4.y);
	edge->x_q32 = upper_q4.x * ((int64_t)1 << 28) + (edge->slope_q32 * down_q4 >> 4);
	return true;
}

static int64_t edge_x_q32(const struct edge *edge, int row)
{
	return edge->x_q32 + edge->slope_q32 * (row - edge->first);
}

static struct piece *push_piece(struct polygons *polygons, const struct piece *common, int top,
				int bottom)
{
	struct piece *piece = &polygons->pieces[stacks_push(&polygons->stacks, top, bottom)];
	piece->ramp = common->ramp;
	piece->under = common->under;
	piece->at_side = common->at_side;
	return piece;
}

/* The polygon lies to the right of the way from `from` to `to`. */
static void add_fringe(struct polygons *polygons, const struct piece *common, struct point from_q4,
		       struct point to_q4, int width_q8)
{
	struct size panel = polygons->view.panel;
	bool steep = abs(to_q4.y - from_q4.y) >= abs(to_q4.x - from_q4.x);
	if (!steep) {
		from_q4 = transposed(from_q4);
		to_q4 = transposed(to_q4);
		panel = (struct size){ panel.height, panel.width };
	}
	bool down = to_q4.y > from_q4.y;
	if (width_q8 > FRINGE_SHARP_Q8)
		width_q8 = min_int(width_q8, fringe_limit_q8(abs(to_q4.y - from_q4.y)));
	struct edge edge;
	if (!edge_init(&edge, down ? from_q4 : to_q4, down ? to_q4 : from_q4, panel.height))
		return;

	int outwards = down == steep ? 1 : -1, further = (width_q8 - 1) >> 8;
	int64_t start_q16 = (edge.x_q32 >> 16) + outwards * (ONE_Q15 - FRINGE_OVERLAP_Q16);
	int slope_q16 = (int)((edge.slope_q32 + ONE_Q15) >> 16);
	int start = (int)(start_q16 >> 16);
	int stop = (int)((start_q16 + slope_q16 * (edge.end - 1 - edge.first)) >> 16);
	int low = max_int(min_int(start, stop) - (outwards < 0 ? further : 0), 0);
	int high = min_int(max_int(start, stop) + (outwards > 0 ? further : 0) + 1, panel.width);
	if (low >= high)
		return;

	struct piece *piece =
		push_piece(polygons, common, steep ? edge.first : low, steep ? edge.end : high);
	piece->is_fringe = true;
	piece->first = edge.first;
	piece->end = edge.end;
	piece->fringe = (struct fringe){ (int)start_q16, slope_q16, width_q8, steep, outwards };
}

static void add_trapezium(struct polygons *polygons, const struct piece *common,
			  const struct edge *left, const struct edge *right)
{
	int first = max_int(left->first, right->first), end = min_int(left->end, right->end);
	if (first >= end)
		return;
	struct piece *piece = push_piece(polygons, common, first, end);
	piece->is_fringe = false;
	piece->first = first;
	piece->end = end;
	piece->trapezium = (struct trapezium){ edge_x_q32(left, 0) + INT32_MAX, left->slope_q32,
					       edge_x_q32(right, 0) + INT32_MAX, right->slope_q32 };
}

/* `corners_q4` ends with the first one again. */
static void add_inside(struct polygons *polygons, const struct piece *common,
		       const struct point *corners_q4, int count, bool clockwise)
{
	struct edge lefts[POLYGON_MAX_CORNERS], rights[POLYGON_MAX_CORNERS];
	struct edge *left_end = lefts, *right_end = rights;
	int rows = polygons->view.panel.height;
	for (int i = 0; i < count; i++) {
		struct point from = corners_q4[i + !clockwise], to = corners_q4[i + clockwise];
		if (to.y > from.y)
			right_end += edge_init(right_end, from, to, rows);
		else
			left_end += edge_init(left_end, to, from, rows);
	}
	for (const struct edge *left = lefts; left < left_end; left++)
		for (const struct edge *right = rights; right < right_end; right++)
			add_trapezium(polygons, common, left, right);
}

static uint32_t paint_at(const struct paint *paint, int row)
{
	return colour_mix(paint->top, paint->bottom,
			  progress_q16(16 * (int64_t)row + 8, paint->top_q4, paint->bottom_q4) >>
				  8);
}

/* Lays out the colours of the upright rows that the polygon and its fringes can reach. */
static bool add_ramp(struct polygons *polygons, struct piece *common, struct rect bounds_q4,
		     const struct paint *paint)
{
	struct size picture = polygons->view.picture;
	int reach = (paint->fringe_q8 + 255) >> 8;
	int top = max_int((bounds_q4.top >> 4) - reach, 0);
	int bottom = min_int((bounds_q4.bottom >> 4) + reach, picture.height - 1);
	int count = bottom - top + 1;
	if (count <= 0 || (bounds_q4.right >> 4) + reach < 0 ||
	    (bounds_q4.left >> 4) - reach >= picture.width ||
	    count > polygons->ramps_capacity - polygons->ramps_used)
		return false;

	enum rotation rotation = polygons->view.rotation;
	bool reversed = rotation == ROTATE_90 || rotation == ROTATE_180;
	polygons->kernels->fill_ramp(polygons->ramps + polygons->ramps_used, count,
				     paint_at(paint, reversed ? bottom : top),
				     paint_at(paint, reversed ? top : bottom));
	common->ramp = polygons->ramps_used - (reversed ? picture.height - 1 - bottom : top);
	polygons->ramps_used += count;
	return true;
}

void polygons_add(struct polygons *polygons, const struct polygon *polygon,
		  const struct paint *paint)
{
	const struct view *view = &polygons->view;
	const int count = polygon->count;
	struct rect bounds_q4 = polygon_bounds_q4(polygon);
	struct piece common;
	if (stacks_room(&polygons->stacks) < MOST_PIECES ||
	    !add_ramp(polygons, &common, bounds_q4, paint))
		return;
	bool sideways = rotation_swaps_axes(view->rotation);
	int margin_q4 = paint->fringe_q8 / 16 + 32;
	common.at_side = (sideways ? bounds_q4.top : bounds_q4.left) < margin_q4 ||
			 (sideways ? bounds_q4.bottom : bounds_q4.right) >
				 16 * view->panel.width - margin_q4;
	common.under = (struct point){ 0, 0 };
	if (polygons->underlay) {
		struct point shift = point_turn(paint->shift, common.under, view->rotation);
		common.under = (struct point){ shift.x - polygons->underlay->origin.x,
					       shift.y - polygons->underlay->origin.y };
	}

	struct point corners_q4[POLYGON_MAX_CORNERS + 1];
	struct point last_q4 = { 16 * view->picture.width, 16 * view->picture.height };
	struct point before = point_turn(polygon->corners_q4[0], last_q4, view->rotation);
	int64_t area = 0;
	corners_q4[count] = before;
	for (int i = count - 1; i >= 0; i--) {
		corners_q4[i] = point_turn(polygon->corners_q4[i], last_q4, view->rotation);
		area += (int64_t)corners_q4[i].x * before.y - (int64_t)before.x * corners_q4[i].y;
		before = corners_q4[i];
	}

	bool clockwise = area > 0;
	for (int i = 0; i < count; i++)
		if (polygon->fringed >> i & 1)
			add_fringe(polygons, &common, corners_q4[i + !clockwise],
				   corners_q4[i + clockwise], paint->fringe_q8);
	add_inside(polygons, &common, corners_q4, count, clockwise);
}

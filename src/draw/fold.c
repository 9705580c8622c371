#include "draw/fold.h"

#include "base/memory.h"

/*
 * Shares of the picture's height: how much lower the front is at the left than at the right, how
 * deep it is, how far the pictures slide, and how much of them the crease swallows.
 */
#define SLANT_Q16 (ONE_Q16 / 2)
#define DEPTH_Q16 (ONE_Q16 / 2)
#define SLIDE_Q16 (ONE_Q16 * 24 / 100)
#define BEND_Q16 (ONE_Q16 * 28 / 100)
/* The share of the front in which the pictures mix, and how much light the crease loses. */
#define MIXED_Q16 (ONE_Q16 * 20 / 100)
#define CREASE_SHADE_Q16 (ONE_Q16 * 46 / 100)

/* A cache line is read by several rows, and the crease passes two for each that it draws. */
#define ROWS_AHEAD 8

/* The picture on one side of the front, along a row of the panel. */
struct side {
	const uint8_t *pixels;
	/* In panel pixels along the axis: for all of it, and besides that outside the front. */
	int slide, flat_bend;
	uint8_t *weights;
};

struct fold {
	const struct fold_kernels *kernels;
	struct view view;
	ptrdiff_t pitch;
	/* In a row of the panel. */
	int pairs;
	/* The picture's vertical lies along the panel's rows; it runs with or against the axis. */
	bool along_rows;
	int sign;
	/* The last place on that axis that a pair can be read from. */
	int last;

	/* Depth grows down the picture and to its right, by these for each panel pixel. */
	int64_t origin_q32, per_x_q32, per_y_q32;
	/* The depth at which the front begins on each row, and its length there in pairs. */
	int64_t start_q32;
	int length;
	/* So many pairs at each end of the front show only one picture. */
	int unmixed;
	/* For each pair of the front. Offsets are as they lie, then mirrored. */
	int *bends;
	int32_t *offsets[2];
	struct side sides[2];
};

/* In the order in which a row meets them. */
enum zone { FIRST_FLAT, FIRST_BENT, MIXED, SECOND_BENT, SECOND_FLAT, ZONES };

/* Pairs of one zone, between the places where a picture is mirrored. */
struct stretch {
	enum zone zone;
	int pairs;
	struct fold_strand strands[2];
};

struct row {
	const struct fold *fold;
	int y;
	/* The pair at which the front begins, which may be off the panel. */
	int start;
	/* Each of two pictures has two edges. */
	struct stretch stretches[ZONES + 4];
	int count;
};

enum edge { BEFORE_FIRST = -1, INSIDE, PAST_LAST };

static int64_t depth_q32(const struct view *view, struct point on_panel)
{
	struct point place = view_to_picture(view, on_panel);
	return place.y * ((int64_t)1 << 32) / view->picture.height +
	       place.x * ((int64_t)SLANT_Q16 << 16) / view->picture.width;
}

static int second_side(const struct fold *fold)
{
	return fold->per_x_q32 > 0;
}

static int in_pixels(const struct fold *fold, int share_q16)
{
	return fold->sign * ((fold->view.picture.height * share_q16 + ONE_Q15) >> 16);
}

static void fill_pair(struct fold *fold, int i)
{
	int second = second_side(fold);
	int across_q16 = progress_q16(2 * i + 1, 0, 2 * fold->length);
	if (!second)
		across_q16 = ONE_Q16 - across_q16;
	int eased_q16 = ease_cosine_q16(across_q16);

	fold->bends[i] = in_pixels(fold, scale_q16(BEND_Q16, eased_q16));
	ptrdiff_t bent = fold->bends[i] * (fold->along_rows ? 4 : fold->pitch);
	fold->offsets[0][i] = (int32_t)(bent + i * PAIR_BYTES);
	fold->offsets[1][i] = (int32_t)(-bent + (fold->along_rows ? -i : i) * PAIR_BYTES);

	/* The mix is narrower than the bend, so that each picture is seen to curve away. */
	int mix_q16 = ease_cosine_q16(
		progress_q16(2 * i + 1, 2 * fold->unmixed, 2 * (fold->length - fold->unmixed)));
	if (!second)
		mix_q16 = ONE_Q16 - mix_q16;
	/* The shade comes to a point, as in a book's gutter. A round one looks like smoke. */
	int inward_q16 = 2 * min_int(across_q16, ONE_Q16 - across_q16);
	int hollow_q16 = scale_q16(inward_q16, inward_q16);
	int light = UINT8_MAX - scale_q16(UINT8_MAX, scale_q16(CREASE_SHADE_Q16, hollow_q16));
	int weight = (light * mix_q16 + ONE_Q15) >> 16;
	memset(fold->sides[second].weights + i * PAIR_BYTES, weight, PAIR_BYTES);
	memset(fold->sides[!second].weights + i * PAIR_BYTES, light - weight, PAIR_BYTES);
}

struct fold *fold_create(const struct view *view, size_t pitch, enum isa isa)
{
	struct fold *fold = calloc(1, sizeof *fold);
	if (!fold)
		return NULL;
	struct point top = view_to_panel(view, (struct point){ 0, 0 });
	struct point below = view_to_panel(view, (struct point){ 0, 1 });
	int64_t origin_q32 = depth_q32(view, (struct point){ 0, 0 });
	*fold = (struct fold){
		.kernels = fold_kernels_for(isa),
		.view = *view,
		.pitch = (ptrdiff_t)pitch,
		.pairs = divide_up(view->panel.width, 2),
		.along_rows = below.x != top.x,
		.sign = below.x - top.x + below.y - top.y,
		.last = view->picture.height - (below.x != top.x ? 2 : 1),
		.origin_q32 = origin_q32,
		.per_x_q32 = depth_q32(view, (struct point){ 1, 0 }) - origin_q32,
		.per_y_q32 = depth_q32(view, (struct point){ 0, 1 }) - origin_q32,
	};
	fold->length = (int)(((int64_t)DEPTH_Q16 << 16) / llabs(2 * fold->per_x_q32));
	fold->unmixed = scale_q16(fold->length, ONE_Q16 - MIXED_Q16) / 2;
	fold->bends = calloc(fold->length, sizeof *fold->bends);
	bool whole = fold->bends;
	for (int i = 0; i < 2; i++) {
		fold->offsets[i] = calloc(fold->length, sizeof *fold->offsets[i]);
		fold->sides[i].weights = calloc_aligned(fold->length, PAIR_BYTES);
		whole = whole && fold->offsets[i] && fold->sides[i].weights;
	}
	if (!whole) {
		fold_destroy(fold);
		return NULL;
	}
	for (int i = 0; i < fold->length; i++)
		fill_pair(fold, i);
	fold->sides[second_side(fold)].flat_bend = in_pixels(fold, BEND_Q16);
	return fold;
}

void fold_destroy(struct fold *fold)
{
	if (!fold)
		return;
	for (int i = 0; i < 2; i++) {
		free(fold->offsets[i]);
		free(fold->sides[i].weights);
	}
	free(fold->bends);
	free(fold);
}

void fold_set(struct fold *fold, const uint8_t *first, const uint8_t *second, int progress_q16)
{
	struct side *leaving = &fold->sides[!second_side(fold)];
	struct side *coming = &fold->sides[second_side(fold)];
	leaving->pixels = first;
	leaving->slide = in_pixels(fold, scale_q16(SLIDE_Q16, progress_q16));
	coming->pixels = second;
	coming->slide = leaving->slide - in_pixels(fold, SLIDE_Q16) - coming->flat_bend;

	int nearest_q16 = mix_q16(ONE_Q16 + SLANT_Q16, -DEPTH_Q16, progress_q16);
	fold->start_q32 = (int64_t)(nearest_q16 + (second_side(fold) ? 0 : DEPTH_Q16)) * ONE_Q16;
}

/* Where on the axis a pair of the row comes from, before any mirroring. */
static inline int source_of(const struct row *row, int side, int pair)
{
	const struct fold *fold = row->fold;
	unsigned in_front = (unsigned)(pair - row->start);
	return (fold->along_rows ? 2 * pair : row->y) + fold->sides[side].slide +
	       (in_front < (unsigned)fold->length ? fold->bends[in_front]
						  : fold->sides[side].flat_bend);
}

static inline enum edge edge_of(const struct row *row, int side, int pair)
{
	int source = source_of(row, side, pair);
	return source < 0 ? BEFORE_FIRST : source > row->fold->last ? PAST_LAST : INSIDE;
}

/* Sources run one way along a row, so each edge is crossed once at most. */
static int end_of_edge(const struct row *row, int side, enum edge edge, int first, int end)
{
	if (edge_of(row, side, end - 1) == edge)
		return end;
	for (end--; end - first > 1;) {
		int middle = (first + end) / 2;
		if (edge_of(row, side, middle) == edge)
			first = middle;
		else
			end = middle;
	}
	return end;
}

static inline const uint8_t *address_of(const struct row *row, int side, enum edge edge, int pair)
{
	const struct fold *fold = row->fold;
	ptrdiff_t source = source_of(row, side, pair);
	if (edge != INSIDE)
		source = (edge == PAST_LAST ? 2 * fold->last : 0) - source;
	return fold->sides[side].pixels + (fold->along_rows
						   ? row->y * fold->pitch + 4 * source
						   : source * fold->pitch + pair * PAIR_BYTES);
}

static inline void set_strand(struct fold_strand *strand, const struct row *row, int side,
			      enum edge edge, int pair, bool flat)
{
	const struct fold *fold = row->fold;
	bool mirrored = edge != INSIDE;
	strand->offsets = flat ? NULL : fold->offsets[mirrored] + (pair - row->start);
	strand->base = address_of(row, side, edge, pair) - (flat ? 0 : strand->offsets[0]);
	if (!flat)
		strand->weights = fold->sides[side].weights + (pair - row->start) * PAIR_BYTES;
	strand->ahead = (mirrored && !fold->along_rows ? -ROWS_AHEAD : ROWS_AHEAD) * fold->pitch;
	strand->reversed = mirrored && fold->along_rows;
}

/* How far along the row a side stays at one edge. */
struct reach {
	enum edge edge;
	int end;
};

static inline void plan_zone(struct row *restrict row, struct reach reaches[2], enum zone zone,
			     int first, int end, const int side_ends[2])
{
	bool flat = zone == FIRST_FLAT || zone == SECOND_FLAT;
	for (int next; first < end; first = next) {
		struct stretch *stretch = &row->stretches[row->count++];
		struct fold_strand *strand = stretch->strands;
		next = end;
#pragma GCC unroll 2
		for (int side = zone > MIXED; side <= (zone >= MIXED); side++) {
			struct reach *reach = &reaches[side];
			if (first >= reach->end) {
				reach->edge = edge_of(row, side, first);
				reach->end =
					end_of_edge(row, side, reach->edge, first, side_ends[side]);
			}
			next = min_int(next, reach->end);
			set_strand(strand++, row, side, reach->edge, first, flat);
		}
		stretch->zone = zone;
		stretch->pairs = next - first;
	}
}

static void plan_row(struct row *restrict row)
{
	const struct fold *fold = row->fold;
	const int pairs = fold->pairs;
	const int ends[ZONES] = { row->start, row->start + fold->unmixed,
				  row->start + fold->length - fold->unmixed,
				  row->start + fold->length, pairs };
	const int side_ends[] = { min_int(ends[MIXED], pairs), pairs };
	struct reach reaches[2] = { 0 };
	row->count = 0;
#pragma GCC unroll 5
	for (int zone = 0, first = 0; zone < ZONES; zone++) {
		int end = clamp_int(ends[zone], 0, pairs);
		plan_zone(row, reaches, zone, first, end, side_ends);
		first = end;
	}
}

/* Moves the plan a row down as it goes, which holds where pictures slide along the rows. */
static void draw_row(struct row *row, uint8_t *pixels)
{
	const struct fold_kernels *kernels = row->fold->kernels;
	const ptrdiff_t pitch = row->fold->pitch;
	const struct stretch *end = row->stretches + row->count;
	for (struct stretch *stretch = row->stretches; stretch < end; stretch++) {
		struct fold_strand *strands = stretch->strands;
		if (stretch->zone == MIXED) {
			kernels->blend(pixels, strands, stretch->pairs);
			strands[1].base += pitch;
		} else if (strands->offsets) {
			kernels->shade(pixels, strands, stretch->pairs);
		} else if (strands->reversed) {
			kernels->copy_reversed(pixels, strands->base, stretch->pairs);
		} else {
			memcpy(pixels, strands->base, (size_t)stretch->pairs * PAIR_BYTES);
		}
		strands->base += pitch;
		pixels += stretch->pairs * PAIR_BYTES;
	}
}

void fold_draw(const struct fold *fold, struct band *band)
{
	struct row row;
	row.fold = fold;
	int bottom = min_int(band->top + BAND_ROWS, fold->view.panel.height);
	for (row.y = band->top; row.y < bottom; row.y++) {
		int64_t to_start_q32 = fold->start_q32 - fold->origin_q32 - row.y * fold->per_y_q32;
		/* Rows that the front misses can share a plan, however far off it is. */
		int start = clamp_int((int)(to_start_q32 / (2 * fold->per_x_q32)), -fold->length,
				      fold->pairs);
		if (row.y == band->top || !fold->along_rows || start != row.start) {
			row.start = start;
			plan_row(&row);
		}
		draw_row(&row, (uint8_t *)(band->colours + band_offset(band, 0, row.y)));
	}
}

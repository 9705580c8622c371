#include "scenes/flight/tile.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/noise.h"
#include "base/random.h"

#define MAX_PEAKS 24
/* Spurs and gullies, in turn. */
#define RIBS 8
#define EDGE_STEPS 6
#define LANE_STEPS 8
#define SAMPLE_SPACING 36
/* Land sinks to the common valleys within this far of a tile's edge. */
#define SKIRT 150
/* Water is open this far to each side of the lane that the camera flies along. */
#define LANE_HALF_WIDTH 130
#define SNOWLINE 310
/* Peaks that lie under the fjord until the orb wakes them. */
#define SLEEPERS 10
/* Peaks this near the lane pass close by, so each has shoulders: it would be a bare pyramid. */
#define CLOSE_BY 400
#define SHOULDER_SPACING 26
/* How far down in plan a low summit's snow reaches. */
#define CAP_RADIUS 22

/* A summit with a star for its foot: the points of the star become ridges. */
struct peak {
	int x, z, height, radius;
	struct rib {
		int x, z;
	} ribs[RIBS];
};

struct massif {
	/* The sleeping peaks come after the standing ones. */
	int left, standing, count;
	uint32_t seed;
	struct peak peaks[MAX_PEAKS];
};

/* Where a kind of peak may stand, out from the lane and along the tile, and how tall it grows. */
struct site {
	int near_x, far_x, near_z, far_z, low, high;
};

static const struct site bank_sites[] = {
	{ 480, 570, 380, 720, 330, 450 }, { 300, 400, 200, 400, 90, 180 },
	{ 300, 400, 700, 900, 90, 180 },  { 500, 620, 170, 280, 150, 260 },
	{ 500, 620, 820, 930, 150, 260 },
};

/* In percent, left and right: a headland faces a bay, so that the fjord opens and closes. */
static const int bank_statures[TILES_PER_COLUMN][2] = {
	{ 100, 45 }, { 85, 70 }, { 40, 100 }, { 60, 85 }
};

static const struct site range_sites[] = {
	{ 1130, 1350, 400, 700, 620, 860 },
	{ 950, 1100, 220, 400, 330, 500 },
	{ 950, 1150, 720, 880, 330, 520 },
	{ 1650, 1900, 350, 750, 600, 900 },
};

static void add_peak(struct massif *massif, const struct site *site, int side, int stature,
		     struct random *random)
{
	struct peak *peak = &massif->peaks[massif->count++];
	peak->x = side * random_between(random, site->near_x, site->far_x);
	peak->z = random_between(random, site->near_z, site->far_z);
	peak->height = random_between(random, site->low, site->high) * stature / 100;
	peak->radius = 95 + peak->height * 21 / 20;
	uint32_t first = random_next(random);
	for (uint32_t i = 0; i < RIBS; i++) {
		uint32_t angle = first + i * (UINT32_MAX / RIBS) + random_next(random) / (2 * RIBS);
		int percent =
			i % 2 ? random_between(random, 48, 66) : random_between(random, 85, 125);
		peak->ribs[i] =
			(struct rib){ peak->radius * percent / 100 * cos_q15(angle) / ONE_Q15,
				      peak->radius * percent / 100 * sin_q15(angle) / ONE_Q15 };
	}
}

/* Above the bed. The slopes are hollow: steep at the summit, and gentle at the foot. */
static int peak_height(const struct peak *peak, int x, int z)
{
	x -= peak->x;
	z -= peak->z;
	if (x * x + z * z > 2 * peak->radius * peak->radius)
		return 0;
	for (int i = 0; i < RIBS; i++) {
		struct rib a = peak->ribs[i], b = peak->ribs[(i + 1) % RIBS];
		int along_a = x * b.z - z * b.x, along_b = a.x * z - a.z * x;
		if (along_a < 0 || along_b < 0)
			continue;
		int up_q16 = ONE_Q16 - progress_q16(along_a + along_b, 0, a.x * b.z - a.z * b.x);
		return scale_q16(peak->height - BED_HEIGHT,
				 mix_q16(up_q16, scale_q16(up_q16, up_q16), ONE_Q16 / 6));
	}
	return 0;
}

/* The same in every tile. It rises from the fjord, and sinks again at the edge of the world. */
static int valley_height(int x, int z)
{
	int inland_q16 = min_int(progress_q16(abs(x), 300, 950),
				 ONE_Q16 - progress_q16(abs(x), 1900, 3 * TILE_WIDTH / 2));
	int saddle_q16 = ease_cosine_q16(min_int(z, TILE_LENGTH - z) * 2 * ONE_Q16 / TILE_LENGTH);
	/* Without these folds, the joins between rows would be level lines across the picture. */
	int fold = scale_q16(76, sin_q15((uint32_t)x * (UINT32_MAX / 430)));
	return BED_HEIGHT + scale_q16(110 + fold + scale_q16(130, saddle_q16), inland_q16);
}

static int highest_of(const struct peak *peaks, int count, int x, int z)
{
	int height = 0;
	for (int i = 0; i < count; i++)
		height = max_int(height, peak_height(&peaks[i], x, z));
	return height;
}

static int distance_to_edge(const struct massif *massif, int x, int z)
{
	return min_int(min_int(x - massif->left, massif->left + TILE_WIDTH - x),
		       min_int(z, TILE_LENGTH - z));
}

/* So that no two facets of a slope lie in one plane. */
static int crags(const struct massif *massif, int height, int x, int z)
{
	return min_int(height, 130) *
	       noise_q15((uint32_t)x * 900, (uint32_t)z * 900, massif->seed) / (7 * ONE_Q15);
}

static struct sample sample_at(const struct massif *massif, int x, int z)
{
	int height = highest_of(massif->peaks, massif->standing, x, z);
	height += crags(massif, height, x, z);
	int valley = valley_height(x, z);
	height = mix_q16(valley, max_int(BED_HEIGHT + height, valley),
			 progress_q16(distance_to_edge(massif, x, z), 0, SKIRT));
	/* Cut back from the lane, in buttresses: a plane would become one blank facet. */
	int recess = LANE_HALF_WIDTH + 40 +
		     40 * noise_q15((uint32_t)x * 500, (uint32_t)z * 700, ~massif->seed) / ONE_Q15;
	height = min_int(height, max_int(valley, (abs(x) - recess) * 3 / 2));
	return (struct sample){ (int16_t)x, (int16_t)z, (int16_t)height };
}

static struct sample awake_at(const struct massif *massif, int x, int z)
{
	struct sample sample = sample_at(massif, x, z);
	int sleeper = highest_of(massif->peaks + massif->standing, massif->count - massif->standing,
				 x, z);
	sleeper += crags(massif, sleeper, x, z);
	sample.height = (int16_t)max_int(sample.height, BED_HEIGHT + sleeper);
	return sample;
}

static void lay_edges(struct mesh *mesh, const struct massif *massif)
{
	int left = massif->left, right = left + TILE_WIDTH;
	mesh_init(mesh, (struct sample[]){ sample_at(massif, left, 0), sample_at(massif, right, 0),
					   sample_at(massif, right, TILE_LENGTH),
					   sample_at(massif, left, TILE_LENGTH) });
	for (int i = 1; i < EDGE_STEPS; i++) {
		mesh_insert(mesh, sample_at(massif, left, i * TILE_LENGTH / EDGE_STEPS));
		mesh_insert(mesh, sample_at(massif, right, i * TILE_LENGTH / EDGE_STEPS));
	}
	for (int i = 1; i < LANE_STEPS; i++) {
		mesh_insert(mesh, sample_at(massif, left + i * TILE_WIDTH / LANE_STEPS, 0));
		mesh_insert(mesh,
			    sample_at(massif, left + i * TILE_WIDTH / LANE_STEPS, TILE_LENGTH));
	}
}

/* They zigzag up the fjord, lowest where the camera passes over them. */
static void add_sleepers(struct massif *massif, struct random *random)
{
	static const int lanes[SLEEPERS] = { -210, 90, -40, 250, -130, 190, 20, -260, 130, -90 };
	int side = random_below(random, 2) ? 1 : -1;
	for (int i = 0; i < SLEEPERS; i++) {
		int z = 100 + i * (TILE_LENGTH - 200) / (SLEEPERS - 1),
		    height = 40 + abs(lanes[i]) * 2 / 5;
		struct site site = { lanes[i] - 20, lanes[i] + 20,  z - 20,
				     z + 20,        height * 3 / 4, height };
		add_peak(massif, &site, side, 100, random);
		struct peak *peak = &massif->peaks[massif->count - 1];
		for (struct rib *rib = peak->ribs; rib < peak->ribs + RIBS; rib++)
			*rib = (struct rib){ rib->x * 3 / 4, rib->z * 3 / 4 };
	}
}

static int scatter_samples(struct sample *samples, const struct massif *massif,
			   struct random *random)
{
	int count = 0;
	for (int z = SAMPLE_SPACING; z <= TILE_LENGTH - 2 * SAMPLE_SPACING; z += SAMPLE_SPACING) {
		for (int x = SAMPLE_SPACING; x <= TILE_WIDTH - 2 * SAMPLE_SPACING;
		     x += SAMPLE_SPACING) {
			int across = massif->left + x + random_below(random, SAMPLE_SPACING);
			samples[count++] =
				awake_at(massif, across, z + random_below(random, SAMPLE_SPACING));
		}
	}
	return count;
}

/* One on each spur, high and low in turn. */
static int gather_shoulders(struct sample *samples, const struct massif *massif,
			    struct random *random)
{
	int count = 0;
	for (const struct peak *peak = massif->peaks; peak < massif->peaks + massif->count;
	     peak++) {
		for (int i = 0; abs(peak->x) < CLOSE_BY && i < RIBS / 2; i++) {
			struct rib rib = peak->ribs[2 * i];
			int percent = i % 2 ? random_between(random, 50, 68)
					    : random_between(random, 28, 44);
			int x = peak->x + rib.x * percent / 100,
			    z = peak->z + rib.z * percent / 100;
			if (distance_to_edge(massif, x, z) > SAMPLE_SPACING)
				samples[count++] = awake_at(massif, x, z);
		}
	}
	return count;
}

static void place_peaks(struct massif *massif, int column, int variant, struct random *random)
{
	bool fjord = column == 1;
	for (int i = 0; fjord && i < 2 * COUNT_OF(bank_sites); i++)
		add_peak(massif, &bank_sites[i / 2], i % 2 ? 1 : -1, bank_statures[variant][i % 2],
			 random);
	for (int i = 0; !fjord && i < COUNT_OF(range_sites); i++)
		add_peak(massif, &range_sites[i], column - 1, 100, random);
	massif->standing = massif->count;
	if (fjord)
		add_sleepers(massif, random);
}

static int distance(struct sample a, struct sample b)
{
	return (int)sqrt_int(square_distance(a, b));
}

/* The snow ends where its depth, which runs straight along each edge, comes to nothing. */
static void cap_summit(struct tile *tile, int summit, int snowline)
{
	const struct mesh *mesh = &tile->mesh;
	const struct sample top = mesh->vertices[summit];
	const int depth = tile->raised[summit] - snowline;
	tile->snowline[summit] = (int16_t)snowline;
	for (int i = 0; i < 3 * mesh->triangle_count; i++) {
		if (mesh->triangles[i / 3][i % 3] != summit)
			continue;
		int next = mesh->triangles[i / 3][(i + 1) % 3];
		int beyond =
			max_int(distance(top, mesh->vertices[next]) - CAP_RADIUS, CAP_RADIUS / 2);
		tile->snowline[next] = (int16_t)min_int(
			tile->snowline[next], tile->raised[next] + 1 + depth * beyond / CAP_RADIUS);
	}
}

/* The snow line dips under each low summit, so that it gains a cap as the orb lifts it. */
static void cap_low_summits(struct tile *tile)
{
	const struct mesh *mesh = &tile->mesh;
	bool overlooked[MESH_MAX_VERTICES] = { 0 };
	for (int i = 0; i < mesh->triangle_count; i++) {
		for (int corner = 0; corner < 3; corner++) {
			int vertex = mesh->triangles[i][corner];
			int next = mesh->triangles[i][(corner + 1) % 3];
			overlooked[vertex] |= tile->raised[next] > tile->raised[vertex];
		}
	}
	for (int i = 0; i < mesh->vertex_count; i++) {
		int rest = mesh->vertices[i].height, raised = tile->raised[i];
		if (!overlooked[i] && raised > max_int(rest, 0))
			cap_summit(tile, i,
				   min_int(tile->snowline[i], max_int(rest, raised * 2 / 5)));
	}
}

/* A long edge from low land to the bed would break the water as a thin spike, so its end sinks. */
static void steepen_shores(struct tile *tile, const struct massif *massif)
{
	struct mesh *mesh = &tile->mesh;
	for (int i = 0; i < 3 * mesh->triangle_count; i++) {
		int land = mesh->triangles[i / 3][i % 3], bed = mesh->triangles[i / 3][(i + 1) % 3];
		struct sample *sunken = &mesh->vertices[bed];
		if (tile->raised[land] <= 0 || tile->raised[bed] > 0 ||
		    !distance_to_edge(massif, sunken->x, sunken->z))
			continue;
		int deepest = tile->raised[land] - distance(mesh->vertices[land], *sunken) * 3 / 5;
		tile->raised[bed] = (int16_t)min_int(tile->raised[bed], deepest);
		sunken->height = (int16_t)min_int(sunken->height, tile->raised[bed]);
	}
}

void tile_init(struct tile *tile, int column, int variant, uint64_t seed)
{
	struct random random = { seed };
	struct massif massif = { .left = column * TILE_WIDTH - TILE_COLUMNS * TILE_WIDTH / 2,
				 .seed = random_next(&random) };
	place_peaks(&massif, column, variant, &random);

	/* The mesh is fitted to the land with every peak awake, summits first. */
	struct mesh *mesh = &tile->mesh;
	struct sample samples[MESH_MAX_SAMPLES];
	lay_edges(mesh, &massif);
	for (int i = 0; i < massif.count; i++)
		samples[i] = awake_at(&massif, massif.peaks[i].x, massif.peaks[i].z);
	mesh_refine(mesh, samples, massif.count, MESH_MAX_VERTICES, SAMPLE_SPACING);
	int count = gather_shoulders(samples, &massif, &random);
	mesh_refine(mesh, samples, count, MESH_MAX_VERTICES, SHOULDER_SPACING);
	count = scatter_samples(samples, &massif, &random);
	bool fjord = column == 1;
	mesh_refine(mesh, samples, count, fjord ? FJORD_VERTICES : RANGE_VERTICES,
		    fjord ? 52 : 110);

	for (int i = 0; i < mesh->vertex_count; i++) {
		struct sample *vertex = &mesh->vertices[i];
		int awake = vertex->height;
		*vertex = sample_at(&massif, vertex->x, vertex->z);
		/* Dry land grows too, but for the edges that other tiles share. */
		if (vertex->height > 0 && distance_to_edge(&massif, vertex->x, vertex->z))
			awake += min_int(vertex->height, 160) * random_between(&random, 20, 40) /
				 100;
		tile->raised[i] = (int16_t)awake;
		int snowline = SNOWLINE + (abs(vertex->x) - 900) / 6;
		tile->snowline[i] = (int16_t)(snowline + random_between(&random, -70, 70));
	}
	steepen_shores(tile, &massif);
	cap_low_summits(tile);
}

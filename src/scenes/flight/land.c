#include "scenes/flight/land.h"

#include "base/noise.h"

_Static_assert(FJORD_VERTICES + 2 * RANGE_VERTICES <= RELIEF_MAX_VERTICES, "a row is one relief");

#define LEAST_SNOW (18 * METRE)

/* Towards the light: from the left, and low enough to leave long shadowed faces. */
static const struct vector sunward = { -220, 95, -85 };

static uint8_t light_on(const struct row *row, int facet)
{
	const int16_t *corners = row->facets[facet].corners;
	int facing_q8 =
		triangle_facing_q8(row->vertices[corners[0]].place, row->vertices[corners[1]].place,
				   row->vertices[corners[2]].place, sunward);
	/* Faces that the sun misses still differ, by the light of the sky and by their stone. */
	int direct = ease_cosine_q16(progress_q16(facing_q8, 30, 280)) * 114 >> 16;
	int sky = progress_q16(facing_q8, -150, 240) * 98 >> 16;
	return (uint8_t)(direct + sky + (facet_dice(row, facet) >> 8) % 44);
}

/* Ranges swell and sink along the route, so that no tile looks the same twice. */
static int swell(const struct land *land, int height, int x, int64_t distance)
{
	int luck_q15 = noise_q15((uint32_t)(x * 64), (uint32_t)(distance / 4), land->seed);
	return height <= 0 ? height * METRE : scale_q16(height * METRE, ONE_Q16 + luck_q15 / 2);
}

static int without_speck(int snowline, int height)
{
	return height < snowline + LEAST_SNOW ? max_int(snowline, height) : snowline;
}

static struct land_vertex place_vertex(const struct land *land, const struct row *row,
				       const struct tile *tile, int index)
{
	struct sample sample = tile->mesh.vertices[index];
	int64_t distance = row->number * ROW_LENGTH + sample.z * METRE;
	int rest = swell(land, sample.height, sample.x, distance);
	int raised = rest + (tile->raised[index] - sample.height) * METRE;
	/* A summit that waits for its cap must not swell into one, and none gets a mere speck. */
	int snowline =
		tile->snowline[index] == sample.height ? rest : tile->snowline[index] * METRE;
	snowline = without_speck(without_speck(snowline, rest), raised);
	return (struct land_vertex){
		.place = { sample.x * METRE + route_x(land->seed, distance), rest,
			   sample.z * METRE },
		.rest = rest,
		.raised = raised,
		.snowline = snowline,
		.risen_us = -1,
	};
}

/* Returns the number of the vertex, which is an old one where it meets the tile before. */
static int16_t weld_vertex(struct row *row, int earlier, struct land_vertex vertex)
{
	for (int i = 0; i < earlier; i++)
		if (row->vertices[i].place.x == vertex.place.x &&
		    row->vertices[i].place.z == vertex.place.z)
			return (int16_t)i;
	row->vertices[row->vertex_count] = vertex;
	return (int16_t)row->vertex_count++;
}

static void lay_tile(const struct land *land, struct row *row, const struct tile *tile)
{
	const struct mesh *mesh = &tile->mesh;
	int16_t numbers[MESH_MAX_VERTICES];
	int earlier = row->vertex_count, left = mesh->vertices[0].x;
	for (int i = 0; i < mesh->vertex_count; i++)
		numbers[i] = weld_vertex(row, mesh->vertices[i].x == left ? earlier : 0,
					 place_vertex(land, row, tile, i));
	for (int i = 0; i < mesh->triangle_count; i++) {
		struct facet *facet = &row->facets[row->facet_count];
		for (int corner = 0; corner < 3; corner++)
			facet->corners[corner] = numbers[mesh->triangles[i][corner]];
		row->light[row->facet_count] = light_on(row, row->facet_count);
		row->facet_count++;
	}
}

static void lay_row(struct land *land, int64_t number)
{
	struct row *row = &land->rows[number % LAND_ROWS];
	row->number = number;
	row->vertex_count = row->facet_count = 0;
	uint32_t dice = hash32((uint32_t)number ^ land->seed);
	/* Odd and even rows choose from different pairs, so that no tile follows itself. */
	for (int column = 0; column < TILE_COLUMNS; column++)
		lay_tile(land, row, &land->tiles[column][number % 2 * 2 + (dice >> column & 1)]);
	relief_link(row->facets, row->facet_count);
}

void land_init(struct land *land, uint32_t seed)
{
	land->seed = seed;
	for (int i = 0; i < TILE_COLUMNS * TILES_PER_COLUMN; i++)
		tile_init(&land->tiles[i % TILE_COLUMNS][i / TILE_COLUMNS], i % TILE_COLUMNS,
			  i / TILE_COLUMNS, (uint64_t)seed << 8 | i);
	for (int i = 0; i < LAND_ROWS; i++)
		lay_row(land, i);
	land->distance = ROW_LINGER;
}

void land_travel_to(struct land *land, int64_t distance)
{
	land->distance = distance;
	int64_t nearest = (distance - ROW_LINGER) / ROW_LENGTH;
	for (int64_t number = nearest; number < nearest + LAND_ROWS; number++)
		if (land->rows[number % LAND_ROWS].number != number)
			lay_row(land, number);
}

static bool is_under_brush(struct vector place, struct vector orb)
{
	int64_t x = place.x - orb.x, z = place.z - orb.z;
	return x * x + z * z < (int64_t)BRUSH_RADIUS * BRUSH_RADIUS;
}

/* Quick at first and slow at the end, with no jolt at either. */
static int spring_q16(int risen_us)
{
	int left_q16 = ONE_Q16 - progress_q16(risen_us, 0, RISE_TIME);
	return ease_cosine_q16(ONE_Q16 - scale_q16(left_q16, left_q16));
}

static bool raise_row(struct row *row, struct vector orb, int64_t elapsed_us)
{
	bool moved[RELIEF_MAX_VERTICES], any = false;
	for (int i = 0; i < row->vertex_count; i++) {
		struct land_vertex *vertex = &row->vertices[i];
		if (vertex->risen_us < 0 && is_under_brush(vertex->place, orb))
			vertex->risen_us = 0;
		moved[i] = vertex->risen_us >= 0 && vertex->risen_us < RISE_TIME;
		if (!moved[i])
			continue;
		vertex->risen_us = (int)sooner(vertex->risen_us + elapsed_us, RISE_TIME);
		vertex->place.y =
			mix_q16(vertex->rest, vertex->raised, spring_q16(vertex->risen_us));
		any = true;
	}
	for (int i = 0; any && i < row->facet_count; i++) {
		const int16_t *corners = row->facets[i].corners;
		if (moved[corners[0]] || moved[corners[1]] || moved[corners[2]])
			row->light[i] = light_on(row, i);
	}
	return any;
}

bool land_raise(struct land *land, struct vector orb, int64_t elapsed_us)
{
	bool any = false;
	for (struct row *row = land->rows; row < land->rows + LAND_ROWS; row++)
		any |= raise_row(row, (struct vector){ orb.x, 0, orb.z - row_start(land, row) },
				 elapsed_us);
	return any;
}

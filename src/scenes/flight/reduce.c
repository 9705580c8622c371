#include "scenes/flight/reduce.h"

#include <stdlib.h>
#include <string.h>

/* A triangle of this many square metres is as bad as missing a height by one metre. */
#define AREA_PER_METRE 1500

/* Twice the area, if they run anticlockwise. */
static int turning(struct sample a, struct sample b, struct sample c)
{
	return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

static bool circle_holds(const struct mesh *mesh, const uint8_t *corners, struct sample point)
{
	struct sample a = mesh->vertices[corners[0]], b = mesh->vertices[corners[1]];
	struct sample c = mesh->vertices[corners[2]];
	return (int64_t)square_distance(point, a) * turning(point, b, c) +
		       (int64_t)square_distance(point, b) * turning(point, c, a) +
		       (int64_t)square_distance(point, c) * turning(point, a, b) >
	       0;
}

void mesh_init(struct mesh *mesh, const struct sample corners[4])
{
	*mesh = (struct mesh){ 4, 2, .triangles = { { 0, 1, 2 }, { 0, 2, 3 } } };
	memcpy(mesh->vertices, corners, 4 * sizeof *corners);
}

static bool has_edge(uint8_t (*triangles)[3], int count, int from, int to)
{
	for (int edge = 0; edge < 3 * count; edge++)
		if (triangles[edge / 3][edge % 3] == from &&
		    triangles[edge / 3][(edge + 1) % 3] == to)
			return true;
	return false;
}

/* Bowyer and Watson's method: clear the triangles whose circles hold it, and fan out the hole. */
void mesh_insert(struct mesh *mesh, struct sample vertex)
{
	uint8_t hole[MESH_MAX_TRIANGLES][3];
	int cleared = 0, kept = 0;
	for (int i = 0; i < mesh->triangle_count; i++) {
		bool clear = circle_holds(mesh, mesh->triangles[i], vertex);
		memmove(clear ? hole[cleared++] : mesh->triangles[kept++], mesh->triangles[i], 3);
	}
	uint8_t added = (uint8_t)mesh->vertex_count++;
	mesh->vertices[added] = vertex;
	for (int edge = 0; edge < 3 * cleared; edge++) {
		uint8_t from = hole[edge / 3][edge % 3], to = hole[edge / 3][(edge + 1) % 3];
		if (!has_edge(hole, cleared, to, from) &&
		    turning(mesh->vertices[from], mesh->vertices[to], vertex) > 0)
			memcpy(mesh->triangles[kept++], (uint8_t[]){ from, to, added }, 3);
	}
	mesh->triangle_count = kept;
}

/* How badly the triangle stands for the sample, or -1 if it does not hold it. */
static int miss_of(const struct mesh *mesh, const uint8_t *corners, struct sample sample)
{
	struct sample a = mesh->vertices[corners[0]], b = mesh->vertices[corners[1]];
	struct sample c = mesh->vertices[corners[2]];
	int at_a = turning(sample, b, c), at_b = turning(sample, c, a),
	    at_c = turning(sample, a, b);
	if ((at_a | at_b | at_c) < 0)
		return -1;
	int whole = at_a + at_b + at_c;
	int64_t sum =
		(int64_t)at_a * a.height + (int64_t)at_b * b.height + (int64_t)at_c * c.height;
	int least = at_a < at_b ? at_a : at_b;
	return abs(sample.height - (int)(sum / whole)) +
	       3 * (least < at_c ? least : at_c) / (2 * AREA_PER_METRE);
}

/* New triangles come last, and all have the newest vertex as their third corner. */
static int first_new_triangle(const struct mesh *mesh)
{
	int first = mesh->triangle_count;
	while (first && mesh->triangles[first - 1][2] == mesh->vertex_count - 1)
		first--;
	return first;
}

/* Returns the worst sample, or -1. A miss of -1 stays: that sample is too close to a vertex. */
static int measure_misses(const struct mesh *mesh, int first_triangle, const struct sample *samples,
			  int *misses, int count, int spacing)
{
	for (int triangle = first_triangle; triangle < mesh->triangle_count; triangle++) {
		const uint8_t *corners = mesh->triangles[triangle];
		struct sample newest = mesh->vertices[corners[2]];
		struct sample a = mesh->vertices[corners[0]], b = mesh->vertices[corners[1]];
		int reach = square_distance(newest, a) > square_distance(newest, b)
				    ? square_distance(newest, a)
				    : square_distance(newest, b);
		for (int i = 0; i < count; i++) {
			if (square_distance(samples[i], newest) > reach || misses[i] < 0)
				continue;
			int miss = miss_of(mesh, corners, samples[i]);
			misses[i] = miss < 0 ? misses[i] : miss;
		}
	}
	int worst = -1;
	for (int i = 0; i < count; i++) {
		if (square_distance(samples[i], mesh->vertices[mesh->vertex_count - 1]) <
		    spacing * spacing)
			misses[i] = -1;
		if (misses[i] > (worst < 0 ? -1 : misses[worst]))
			worst = i;
	}
	return worst;
}

void mesh_refine(struct mesh *mesh, const struct sample *samples, int count, int vertices,
		 int spacing)
{
	int misses[MESH_MAX_SAMPLES] = { 0 };
	for (int i = 0; i < count; i++)
		for (int vertex = 0; vertex < mesh->vertex_count; vertex++)
			if (square_distance(samples[i], mesh->vertices[vertex]) < spacing * spacing)
				misses[i] = -1;
	int worst = measure_misses(mesh, 0, samples, misses, count, spacing);
	while (worst >= 0 && mesh->vertex_count < vertices) {
		mesh_insert(mesh, samples[worst]);
		worst = measure_misses(mesh, first_new_triangle(mesh), samples, misses, count,
				       spacing);
	}
}

/* Turns a cloud of heights into a few large triangles that keep its peaks, ridges and valleys. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MESH_MAX_VERTICES 255
#define MESH_MAX_TRIANGLES (2 * MESH_MAX_VERTICES)
#define MESH_MAX_SAMPLES 1280

/* In metres. */
struct sample {
	int16_t x, z, height;
};

/* In plan. */
static inline int square_distance(struct sample a, struct sample b)
{
	return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z);
}

/* A Delaunay triangulation of a rectangle. */
struct mesh {
	int vertex_count, triangle_count;
	struct sample vertices[MESH_MAX_VERTICES];
	/* Anticlockwise. */
	uint8_t triangles[MESH_MAX_TRIANGLES][3];
};

/* The corners run anticlockwise. */
void mesh_init(struct mesh *mesh, const struct sample corners[4]);

/* The vertex lies in the rectangle or on its edge, and on no other vertex. There must be room. */
void mesh_insert(struct mesh *mesh, struct sample vertex);

/*
 * Inserts whichever sample the mesh misses by most, again and again, until it has `vertices`.
 * None comes within `spacing` of another vertex.
 */
void mesh_refine(struct mesh *mesh, const struct sample *samples, int count, int vertices,
		 int spacing);

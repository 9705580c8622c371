/* Draws a frame band by band, and writes only the runs that may differ from the buffer's. */
#pragma once

#include "draw/band.h"
#include "draw/buffer.h"
#include "draw/compositor.h"
#include "draw/isa.h"
#include "draw/palette.h"

struct picture {
	const struct palette *palette;
	/* Called once for every band, in any order and from any thread. */
	void (*draw)(const void *subject, struct band *band);
	const void *subject;
	/* Over it, from the bottom up. Any may be NULL. */
	const struct layer *layers[MOST_LAYERS];
	/* Not 0 for a solid picture that is the same whenever this is: it is then written once. */
	uint64_t still;
	/*
	 * Solid, and it writes the panel's rows from left to right, and reads and marks nothing. So
	 * it can be drawn in the buffer itself.
	 */
	bool streams;
};

/* Returns NULL when memory or threads run out. */
struct renderer *renderer_create(struct size panel, enum isa isa, int threads);
void renderer_destroy(struct renderer *renderer);

/* Its threads, which are free between frames. */
struct crew *renderer_crew(const struct renderer *renderer);

/* The buffer has the panel's size. Returns the number of bytes written. */
size_t renderer_draw(struct renderer *renderer, const struct picture *picture,
		     struct buffer *buffer);

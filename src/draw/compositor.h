/*
 * Writes a band out with layers over it. Only the runs that they cover are made into colours, and
 * only when something has changed under them, so a layer costs little while it stays the same.
 */
#pragma once

#include "draw/dimmer.h"
#include "draw/layer.h"
#include "draw/write_out.h"

#define MOST_LAYERS 5

struct compositor {
	const struct write_out_kernels *write_out;
	const struct layer_kernels *kernels;
	const struct dimmer_kernels *dimmer;
	const struct palette *palette;
	/* The same, for tones that go to a dimmed buffer. */
	struct palette dimmed;
	/* From the bottom up, and none blank. */
	const struct layer *layers[MOST_LAYERS];
	int layer_count;
	struct buffer *buffer;
	/* Whether the buffer has these layers already, and whether the picture under them. */
	bool has_layers, has_still;
	bool is_still;
};

/* Any of the `layers` may be NULL. `still` is as in a struct picture. Call it once a frame. */
void compositor_begin(struct compositor *compositor, const struct layer *const layers[MOST_LAYERS],
		      uint64_t still);

/* Whether the buffer's band is up to date as it is. */
bool compositor_skips(const struct compositor *compositor, const struct band *band);

/* Whether the band is solid and goes out whole, with nothing over it. */
bool compositor_is_bare(const struct compositor *compositor, const struct band *band);

/* As write_band(). `spare` is another band, of colours, with no marks set, or NULL if bare. */
size_t compositor_write(const struct compositor *compositor, struct band *band, struct band *spare);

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

/*
 * Makes `in_place` a band of the buffer's own pixels, unless writing `band` out would change them
 * on the way. Its rows hold whole pairs of pixels, and those below the panel are not there.
 */
bool compositor_lends(const struct compositor *compositor, const struct band *band,
		      struct band *in_place);

/* As write_band(). `spare` is another band, of colours, with no marks set. */
size_t compositor_write(const struct compositor *compositor, struct band *band, struct band *spare);

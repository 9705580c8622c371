/* Smooth light over the whole panel, known at the corners of squares and blended in between. */
#pragma once

#include <stdbool.h>

#include "draw/band.h"
#include "draw/isa.h"

#define HAZE_SQUARE BAND_ROWS
/* A row of corners is padded to a multiple of this, which any vector divides. */
#define HAZE_GROUP 16
/* A run whose corners are all below this is left alone. A power of two. */
#define HAZE_FAINTEST_Q7 256
#define HAZE_BRIGHTEST_Q7 (255 * 128)

struct haze {
	const struct haze_kernels *kernels;
	/* Tones, by rows of the panel: one along the top of each band, and one below the last. */
	int16_t *corners_q7;
	int columns, rows;
	/* From one row to the next. It leaves room for whole vectors. */
	int stride;
};

struct haze_kernels {
	void (*draw)(const struct haze *haze, const struct band *band);
};

ISA_DECLARE(haze_kernels)

/* It starts dark. Returns false when memory runs out. */
bool haze_init(struct haze *haze, struct size panel, enum isa isa);
void haze_finish(struct haze *haze);

/* Comes first in a band: it replaces what is there. */
static inline void haze_draw(const struct haze *haze, struct band *band)
{
	haze->kernels->draw(haze, band);
}

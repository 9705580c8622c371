/* A few rows of the panel, drawn as tones (palette.h) or colours in a strip that stays in cache. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/maths.h"
#include "base/view.h"
#include "draw/bits.h"

#define BAND_ROWS 8
/* The pixels in 64 bytes of a buffer: the unit of damage and of writing. */
#define RUN_PIXELS 16
#define RUNS_PER_WORD 64

enum band_form {
	/* `tones`, all 0 when drawing starts, and `marks`. */
	BAND_TONES,
	/* `colours`, all paper when drawing starts, and `marks`. */
	BAND_SPARSE_COLOURS,
	/* `colours`, which start as anything and must all be drawn. Marks make no difference. */
	BAND_SOLID_COLOURS,
};

struct band {
	int index;
	/* The panel row of its first row. The last band may reach below the panel. */
	int top;
	int stride;
	/* BAND_ROWS rows of `stride` tones, or NULL in a band of colours. */
	uint8_t *tones;
	/* One for each run; whoever draws in a run sets it to 1. */
	uint8_t *marks;
	/* The same rows as XRGB8888, or NULL in a band of tones. */
	uint32_t *colours;
};

static inline int band_count(struct size panel)
{
	return divide_up(panel.height, BAND_ROWS);
}

/* Whole words of runs, so that a row's marks become a row of a buffer's bits. */
static inline int band_stride(struct size panel)
{
	return round_up(panel.width, RUN_PIXELS * RUNS_PER_WORD);
}

/* The least that a band of solid colours may have, where its marks are not used. */
static inline int solid_band_stride(struct size panel)
{
	return round_up(panel.width, 2 * RUN_PIXELS);
}

static inline int band_words(struct size panel)
{
	return band_stride(panel) / (RUN_PIXELS * RUNS_PER_WORD);
}

/* As the low bits of a word. */
static inline uint64_t eight_marks(const uint8_t *marks)
{
	uint64_t eight;
	memcpy(&eight, marks, sizeof eight);
	return (eight * 0x0102040810204080U) >> 56;
}

/* Where a panel pixel that lies in the band is in `tones` or `colours`. */
static inline int band_offset(const struct band *band, int x, int y)
{
	return (y - band->top) * band->stride + x;
}

static inline void band_mark(struct band *band, int offset)
{
	band->marks[(unsigned)offset / RUN_PIXELS] = 1;
}

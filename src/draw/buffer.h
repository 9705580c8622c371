/* Memory that frames are written to, and what is known of its contents. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/view.h"
#include "draw/pixel_format.h"

struct buffer {
	/* Drawing never reads it: it may be uncached. */
	uint8_t *pixels;
	size_t pitch;
	struct size size;
	/* XRGB8888, unless it is changed before the first frame. */
	enum pixel_format format;
	/* One bit for each run that may hold something other than `paper`. */
	uint64_t *inked;
	uint32_t paper;
	/* The serials of the layers and of the still picture that it holds; 0 for unknown. */
	uint64_t layers, still;
	/* Bits for the runs that hold those layers over that still, or else over bare paper. */
	uint64_t *laid;
	/* How many 256ths of each channel are taken off whatever is drawn. */
	uint8_t dimming;
};

/* Borrows `pixels`, whatever they hold. Returns false when memory runs out. */
bool buffer_init(struct buffer *buffer, void *pixels, struct size size, size_t pitch);
void buffer_finish(struct buffer *buffer);

/* Makes the next frame write all of it. */
void buffer_forget(struct buffer *buffer);

/* Notes that the band from this row on was written whole, and returns its bytes. */
size_t buffer_ink_band(struct buffer *buffer, int top);

/* From the next frame on. */
void buffer_dim(struct buffer *buffer, uint8_t dimming);

/* Reads a pixel back, as the 0xRRGGBB that a screen would show. */
uint32_t buffer_colour_at(const struct buffer *buffer, int x, int y);

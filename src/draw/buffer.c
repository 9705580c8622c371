#include "draw/buffer.h"

#include <stdlib.h>
#include <string.h>

#include "draw/band.h"

bool buffer_init(struct buffer *buffer, void *pixels, struct size size, size_t pitch)
{
	*buffer = (struct buffer){ .pixels = pixels, .pitch = pitch, .size = size };
	size_t words = (size_t)band_words(size) * size.height;
	buffer->inked = calloc(2 * words, sizeof *buffer->inked);
	if (!buffer->inked)
		return false;
	buffer->laid = buffer->inked + words;
	buffer_forget(buffer);
	return true;
}

void buffer_finish(struct buffer *buffer)
{
	free(buffer->inked);
	buffer->inked = NULL;
}

void buffer_forget(struct buffer *buffer)
{
	buffer->layers = buffer->still = 0;
	for (int i = 0; i < band_words(buffer->size) * buffer->size.height; i++)
		buffer->inked[i] = UINT64_MAX;
}

size_t buffer_ink_band(struct buffer *buffer, int top)
{
	const int rows = min_int(BAND_ROWS, buffer->size.height - top);
	const int words = band_words(buffer->size);
	memset(buffer->inked + top * words, 0xff, sizeof *buffer->inked * rows * words);
	return (size_t)(format_bytes(buffer->format) * buffer->size.width * rows);
}

static uint32_t stretch_565(uint32_t pixel)
{
	uint32_t colour = (pixel & 0xf800) << 8 | (pixel & 0x07e0) << 5 | (pixel & 0x001f) << 3;
	return colour | (colour >> 5 & 0x070007) | (colour >> 6 & 0x000300);
}

void buffer_dim(struct buffer *buffer, uint8_t dimming)
{
	if (dimming != buffer->dimming)
		buffer_forget(buffer);
	buffer->dimming = dimming;
}

uint32_t buffer_colour_at(const struct buffer *buffer, int x, int y)
{
	size_t bytes = format_bytes(buffer->format);
	uint32_t pixel = 0;
	memcpy(&pixel, buffer->pixels + y * buffer->pitch + x * bytes, bytes);
	uint32_t colour = bytes == 2 ? stretch_565(pixel) : pixel & 0xffffff;
	return format_is_swapped(buffer->format) ? swap_red_and_blue(colour) : colour;
}

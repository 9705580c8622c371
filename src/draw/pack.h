/* From a run of XRGB8888 colours to pixels of any format, for write_out.simd.c. */
#pragma once

#include "draw/band.h"
#include "draw/pixel_format.h"
#include "draw/simd.h"

/*
 * Sixteen bits are dithered by a 4x4 Bayer matrix that is fixed to the panel, so a run comes out
 * the same whenever it is written. A screen stretches five bits to reach 255, so a channel first
 * gives up a 32nd (or with six bits a 64th), which also makes room for the threshold.
 */
#define FOUR_TIMES(...)                                                                            \
	{                                                                                          \
		__VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__                                 \
	}
static const uint8_t bayer_rows[4][RUN_PIXELS] = { FOUR_TIMES(0, 8, 2, 10),
						   FOUR_TIMES(12, 4, 14, 6),
						   FOUR_TIMES(3, 11, 1, 9),
						   FOUR_TIMES(15, 7, 13, 5) };

#ifdef FOR_neon
struct dither {
	uint8x16_t five_bits, six_bits;
};

SIMD_INLINE struct dither dither_for_row(int y)
{
	uint8x16_t row = vld1q_u8(bayer_rows[y & 3]);
	return (struct dither){ row >> 1, row >> 2 };
}

SIMD_INLINE void pack_channels_565(uint8_t *pixels, uint8x16x4_t channels, struct dither dither)
{
	uint8x16_t blue = channels.val[0] - (channels.val[0] >> 5) + dither.five_bits;
	uint8x16_t green = channels.val[1] - (channels.val[1] >> 6) + dither.six_bits;
	uint8x16_t red = channels.val[2] - (channels.val[2] >> 5) + dither.five_bits;
	vst2q_u8(pixels, ((uint8x16x2_t){
				 { vsriq_n_u8(green << 3, blue, 3), vsriq_n_u8(red, green, 5) } }));
}

SIMD_INLINE void pack_565(uint8_t *pixels, const uint32_t *colours, struct dither dither)
{
	pack_channels_565(pixels, vld4q_u8((const uint8_t *)colours), dither);
}
#else
typedef uint32_t vcolours __attribute__((vector_size(LANES8)));
typedef uint16_t vpacked __attribute__((vector_size(LANES8 / 2)));

struct dither {
	vcolours thresholds;
};

SIMD_INLINE struct dither dither_for_row(int y)
{
	vcolours row = { 0 };
	for (int x = 0; x < LANES32; x++)
		row[x] = bayer_rows[y & 3][x];
	return (struct dither){ row >> 1 << 16 | row >> 2 << 8 | row >> 1 };
}

SIMD_INLINE void pack_565(uint8_t *pixels, const uint32_t *colours, struct dither dither)
{
	UNROLLED
	for (int x = 0; x < RUN_PIXELS; x += LANES32) {
		vcolours some = (vcolours)load_u8(colours + x);
		some += dither.thresholds - (some >> 5 & 0x070007) - (some >> 6 & 0x000300);
		vpacked packed = __builtin_convertvector(
			(some >> 8 & 0xf800) | (some >> 5 & 0x07e0) | (some >> 3 & 0x001f),
			vpacked);
		memcpy(pixels + 2 * x, &packed, sizeof packed);
	}
}
#endif

SIMD_INLINE void copy_run(uint8_t *pixels, const uint32_t *colours)
{
	vu8 run[RUN_PIXELS / LANES32];
	UNROLLED
	for (int i = 0; i < COUNT_OF(run); i++)
		run[i] = load_u8(colours + i * LANES32);
	UNROLLED
	for (int i = 0; i < COUNT_OF(run); i++)
		store_u8(pixels + i * LANES8, run[i]);
}

SIMD_INLINE void pack_888(uint8_t *pixels, const uint32_t *colours)
{
	UNROLLED
	for (int x = 0; x < RUN_PIXELS; x += 4) {
		const uint32_t *four = colours + x;
		uint32_t words[] = { (four[0] & 0xffffff) | four[1] << 24,
				     (four[1] >> 8 & 0xffff) | four[2] << 16,
				     (four[2] >> 16 & 0xff) | four[3] << 8 };
		memcpy(pixels + 3 * x, words, sizeof words);
	}
}

/* The formats that only old framebuffers have share one copy of the code. */
static __attribute__((noinline)) void pack_rare(uint8_t *pixels, const uint32_t *colours,
						enum pixel_format format, struct dither dither)
{
	uint32_t swapped[RUN_PIXELS];
	if (format_is_swapped(format)) {
		for (int x = 0; x < RUN_PIXELS; x++)
			swapped[x] = swap_red_and_blue(colours[x]);
		colours = swapped;
	}
	if (format_bytes(format) == 2)
		pack_565(pixels, colours, dither);
	else if (format_bytes(format) == 3)
		pack_888(pixels, colours);
	else
		copy_run(pixels, colours);
}

/* One row of a buffer, from the pixel that writing has reached. */
struct row {
	uint8_t *pixels;
	enum pixel_format format;
	struct dither dither;
};

SIMD_INLINE void pack_run(uint8_t *pixels, const uint32_t *colours, const struct row *row)
{
	if (row->format == FORMAT_XRGB8888)
		copy_run(pixels, colours);
	else if (row->format == FORMAT_RGB565)
		pack_565(pixels, colours, row->dither);
	else
		pack_rare(pixels, colours, row->format, row->dither);
}

/* The run in which the row ends, of which `count` pixels are on the panel. */
SIMD_INLINE void pack_part(uint8_t *pixels, const uint32_t *colours, int count,
			   const struct row *row)
{
	uint8_t whole[sizeof(uint32_t[RUN_PIXELS])];
	const uint8_t *packed = (const uint8_t *)colours;
	if (row->format != FORMAT_XRGB8888) {
		pack_run(whole, colours, row);
		packed = whole;
	}
	/* A call to memcpy() would push every vector out of its register. */
	const int bytes = format_bytes(row->format) * count;
	UNROLLED
	for (int size = sizeof whole / 2; size; size /= 2) {
		if (bytes & size) {
			memcpy(pixels, packed, size);
			pixels += size;
			packed += size;
		}
	}
}

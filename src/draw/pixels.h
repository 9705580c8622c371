/* Vectors of XRGB8888 pixels, for *.simd.c files. */
#pragma once

#include "draw/simd.h"

typedef uint32_t vpixels __attribute__((vector_size(LANES8)));

/* Into the first place; the others are 0. */
SIMD_INLINE vu8 load_pixel(const uint32_t *pixel)
{
#if defined(FOR_neon) && defined(__aarch64__)
	/* GCC takes three instructions for this. */
	vu8 vector;
	__asm__("ldr %s0, %1" : "=w"(vector) : "m"(*pixel));
	return vector;
#else
	return (vu8)(vpixels){ *pixel };
#endif
}

/* Into the first two places; the others may hold anything. */
SIMD_INLINE vu8 load_two_pixels(const uint32_t *first, const uint32_t *second)
{
#if defined(FOR_neon) && defined(__aarch64__)
	vu8 vector = load_pixel(first);
	__asm__("ld1 {%0.s}[1], %1" : "+w"(vector) : "Q"(*second));
	return vector;
#elif defined(FOR_neon)
	vu8 vector;
	__asm__("vld1.32 {%e0[0]}, %1\n\tvld1.32 {%e0[1]}, %2"
		: "=w"(vector)
		: "Q"(*first), "Q"(*second));
	return vector;
#else
	return (vu8)(vpixels){ *first, *second };
#endif
}

SIMD_INLINE uint32_t first_pixel(vu8 pixels)
{
	return ((vpixels)pixels)[0];
}

/* Gives each channel a lane of 16 bits. */
SIMD_INLINE struct products pixels_widen(vu8 pixels)
{
#if defined(FOR_neon) && defined(__aarch64__)
	/* This folds into the next instruction. */
	return (struct products){ (vu16)vmovl_u8(vget_low_u8((uint8x16_t)pixels)),
				  (vu16)vmovl_high_u8((uint8x16_t)pixels) };
#else
	return multiply_wide(pixels, splat_u8(1));
#endif
}

/* As colour_mix(), for the first two places. */
SIMD_INLINE vpixels two_pixels_mixed(vu8 from, vu8 to, vu16 weight_q8)
{
	vu16 wide = pixels_widen(from).low;
	vu16 mixed = (wide << 8) + (pixels_widen(to).low - wide) * weight_q8;
	return (vpixels)high_bytes((struct products){ mixed, mixed });
}

SIMD_INLINE vi16 pixel_channels(uint32_t colour)
{
	return (vi16)pixels_widen(splat_pixel(colour)).low;
}

/* In each channel of each pixel, that pixel's place in the vector. */
SIMD_INLINE struct products pixel_places(void)
{
	static const uint32_t places[] = { 0,          0x01010101, 0x02020202, 0x03030303,
					   0x04040404, 0x05050505, 0x06060606, 0x07070707 };
	return pixels_widen(load_u8(places));
}

/* How far each channel is from `from` to `to`, rounded to the nearest. */
SIMD_INLINE vu8 pixels_mix(struct products from, vi16 to, vi16 low_q15, vi16 high_q15)
{
	return low_bytes((struct products){ (vu16)mix_q15((vi16)from.low, to, low_q15),
					    (vu16)mix_q15((vi16)from.high, to, high_q15) });
}

/* For each channel of each pixel, its threshold out of 256 in a row of Bayer's 4 by 4 pattern. */
SIMD_INLINE struct products pixel_dither(int row)
{
#define THRESHOLD(order) (0x010101U * (16 * (order) + 8))
#define FOUR(a, b, c, d) THRESHOLD(a), THRESHOLD(b), THRESHOLD(c), THRESHOLD(d)
#define TWICE(a, b, c, d)                                                                          \
	{                                                                                          \
		FOUR(a, b, c, d), FOUR(a, b, c, d)                                                 \
	}
	static const uint32_t thresholds[4][8] = { TWICE(0, 8, 2, 10), TWICE(12, 4, 14, 6),
						   TWICE(3, 11, 1, 9), TWICE(15, 7, 13, 5) };
#undef TWICE
#undef FOUR
#undef THRESHOLD
	return pixels_widen(load_u8(thresholds[row]));
}

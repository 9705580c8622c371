/*
 * A run of tones as XRGB8888, for *.simd.c files. Looking up and interleaving bytes have nothing in
 * common across processors.
 */
#pragma once

#include "draw/band.h"
#include "draw/palette.h"
#include "draw/simd.h"

#if defined(FOR_neon)
struct lookup {
	uint8x16_t low[3], high[3];
};

SIMD_INLINE struct lookup lookup_load(const struct palette *palette)
{
	struct lookup lookup;
	UNROLLED
	for (int channel = 0; channel < 3; channel++) {
		lookup.low[channel] = vld1q_u8(palette->low[channel]);
		lookup.high[channel] = vld1q_u8(palette->high[channel]);
	}
	return lookup;
}

SIMD_INLINE uint8x16_t look_up(uint8x16_t table, uint8x16_t index)
{
#ifdef __aarch64__
	return vqtbl1q_u8(table, index);
#else
	uint8x16_t found;
	__asm__("vtbl.8 %e0, {%e1, %f1}, %e2\n\tvtbl.8 %f0, {%e1, %f1}, %f2"
		: "=&w"(found)
		: "w"(table), "w"(index));
	return found;
#endif
}

SIMD_INLINE uint8x16_t channel_of_run(uint8x16_t run, const struct lookup *lookup, int channel)
{
	return look_up(lookup->low[channel], run & LEVEL_MAX) +
	       look_up(lookup->high[channel], run >> 4);
}

SIMD_INLINE uint8x16x4_t channels_of(const uint8_t *tones, const struct lookup *lookup)
{
	const uint8x16_t run = vld1q_u8(tones);
	return (uint8x16x4_t){ { channel_of_run(run, lookup, 0), channel_of_run(run, lookup, 1),
				 channel_of_run(run, lookup, 2), vdupq_n_u8(0) } };
}

SIMD_INLINE void expand_run(void *pixels, const uint8_t *tones, const struct lookup *lookup)
{
#ifdef __aarch64__
	vst4q_u8(pixels, channels_of(tones, lookup));
#else
	const uint8x16_t run = vld1q_u8(tones);
	const uint8x16_t channels[] = { channel_of_run(run, lookup, 0),
					channel_of_run(run, lookup, 1),
					channel_of_run(run, lookup, 2) };
	/* GCC would gather the four on the stack. */
	register uint8x16_t blue __asm__("q8") = channels[0];
	register uint8x16_t green __asm__("q9") = channels[1];
	register uint8x16_t red __asm__("q10") = channels[2];
	register uint8x16_t unused __asm__("q11") = vdupq_n_u8(0);
	__asm__ volatile("vst4.8 {d16, d18, d20, d22}, [%0]!\n\tvst4.8 {d17, d19, d21, d23}, [%0]"
			 : "+r"(pixels)
			 : "w"(blue), "w"(green), "w"(red), "w"(unused)
			 : "memory");
#endif
}
#elif defined(FOR_avx2)
/* Blue shares a vector with red, and green with the unused byte. */
struct lookup {
	__m256i low_blue_red, high_blue_red, low_green, high_green;
};

SIMD_INLINE struct lookup lookup_load(const struct palette *palette)
{
	static const uint8_t nothing[PALETTE_LEVELS];
	return (struct lookup){
		(__m256i)load_halves(palette->low[0], palette->low[2]),
		(__m256i)load_halves(palette->high[0], palette->high[2]),
		(__m256i)load_halves(palette->low[1], nothing),
		(__m256i)load_halves(palette->high[1], nothing),
	};
}

SIMD_INLINE void expand_run(uint8_t *pixels, const uint8_t *tones, const struct lookup *lookup)
{
	vu8 run = (vu8)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)tones));
	__m256i low = (__m256i)(run & LEVEL_MAX), high = (__m256i)(run >> 4);
	__m256i blue_red = _mm256_add_epi8(_mm256_shuffle_epi8(lookup->low_blue_red, low),
					   _mm256_shuffle_epi8(lookup->high_blue_red, high));
	__m256i green = _mm256_add_epi8(_mm256_shuffle_epi8(lookup->low_green, low),
					_mm256_shuffle_epi8(lookup->high_green, high));
	/* Pixels 0 to 3 and 8 to 11 go to the first half, which the unpacking below expects. */
	const __m256i order = _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7);
	blue_red = _mm256_permutevar8x32_epi32(blue_red, order);
	green = _mm256_permutevar8x32_epi32(green, order);
	vi16 front = (vi16)_mm256_unpacklo_epi8(blue_red, green);
	vi16 back = (vi16)_mm256_unpackhi_epi8(blue_red, green);
	store_i16(pixels, zip_low_16(front, back));
	store_i16(pixels + LANES8, zip_high_16(front, back));
}
#else
/* With no byte shuffle, the lookups are one by one, and only the stores are vectors. */
struct lookup {
	const uint32_t *colours;
};

SIMD_INLINE struct lookup lookup_load(const struct palette *palette)
{
	return (struct lookup){ palette->colours };
}

SIMD_INLINE void expand_run(uint8_t *pixels, const uint8_t *tones, const struct lookup *lookup)
{
	typedef uint32_t four_pixels __attribute__((vector_size(16)));
	const uint32_t *colours = lookup->colours;
	UNROLLED
	for (int i = 0; i < RUN_PIXELS; i += 4) {
		four_pixels four = { colours[tones[i]], colours[tones[i + 1]],
				     colours[tones[i + 2]], colours[tones[i + 3]] };
		memcpy(pixels + 4 * i, &four, sizeof four);
	}
}
#endif

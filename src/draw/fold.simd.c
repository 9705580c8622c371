#include "draw/fold.h"

#include "base/memory.h"
#include "draw/simd.h"

#define PAIRS (LANES8 / PAIR_BYTES)

#ifdef FOR_neon
SIMD_INLINE vu16 weigh_pair(struct fold_strand strand, size_t index)
{
	uint8x8_t pair = vld1_u8(strand.base + strand.offsets[index]);
	return (vu16)vmull_u8(strand.reversed ? (uint8x8_t)vrev64_u32((uint32x2_t)pair) : pair,
			      vld1_u8(strand.weights + index * PAIR_BYTES));
}

/* NEON multiplies half a vector at a time, so there is no need to gather a whole one. */
SIMD_INLINE struct products weigh(struct fold_strand strand, size_t first)
{
	return (struct products){ weigh_pair(strand, first), weigh_pair(strand, first + 1) };
}
#else
SIMD_INLINE struct products weigh(struct fold_strand strand, size_t first)
{
	typedef uint64_t pair_vector __attribute__((vector_size(LANES8)));
	uint64_t pairs[PAIRS];
	UNROLLED
	for (int i = 0; i < PAIRS; i++)
		memcpy(&pairs[i], strand.base + strand.offsets[first + i], PAIR_BYTES);
#if HALVES == 2
	const pair_vector all = { pairs[0], pairs[1], pairs[2], pairs[3] };
#else
	const pair_vector all = { pairs[0], pairs[1] };
#endif
	return multiply_wide((vu8)(strand.reversed ? all << 32 | all >> 32 : all),
			     load_u8(strand.weights + first * PAIR_BYTES));
}
#endif

/* Unless `both`, the right strand is left out. */
SIMD_INLINE void weave_vector(uint8_t *pixels, struct fold_strand left, struct fold_strand right,
			      bool both, size_t first)
{
	struct products sum = weigh(left, first);
	if (both) {
		struct products other = weigh(right, first);
		sum = (struct products){ sum.low + other.low, sum.high + other.high };
	}
	store_u8(pixels + first * PAIR_BYTES, high_bytes(sum));
}

/* Too few for a vector, so the last is read again to fill one. */
static void weave_few(uint8_t *pixels, const struct fold_strand *strands, bool both, int pairs)
{
	int32_t offsets[2][PAIRS];
	uint8_t weights[2][LANES8] = { 0 }, woven[LANES8];
	struct fold_strand padded[2] = { 0 };
	for (int side = 0; side < 1 + both; side++) {
		for (int i = 0; i < PAIRS; i++)
			offsets[side][i] = strands[side].offsets[min_int(i, pairs - 1)];
		memcpy(weights[side], strands[side].weights, (size_t)pairs * PAIR_BYTES);
		padded[side] =
			(struct fold_strand){ strands[side].base, offsets[side], weights[side],
					      .reversed = strands[side].reversed };
	}
	weave_vector(woven, padded[0], padded[1], both, 0);
	memcpy(pixels, woven, (size_t)pairs * PAIR_BYTES);
}

SIMD_INLINE void fetch_ahead(struct fold_strand strand, int pairs)
{
	UNROLLED
	for (int i = 0; i < pairs; i += CACHE_LINE / PAIR_BYTES / 2) {
		uintptr_t address = (uintptr_t)strand.base + strand.ahead + strand.offsets[i];
		/* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside the picture. */
		__builtin_prefetch((void *)address);
	}
}

SIMD_INLINE void weave(uint8_t *pixels, struct fold_strand left, struct fold_strand right,
		       bool both, int pairs)
{
	enum { GROUP = 4 * PAIRS };
	for (; pairs >= GROUP + PAIRS; pairs -= GROUP) {
		fetch_ahead(left, GROUP);
		if (both)
			fetch_ahead(right, GROUP);
		UNROLLED
		for (size_t i = 0; i < GROUP; i += PAIRS)
			weave_vector(pixels, left, right, both, i);
		pixels += GROUP * PAIR_BYTES;
		left.offsets += GROUP;
		right.offsets += GROUP;
		left.weights += GROUP * PAIR_BYTES;
		right.weights += GROUP * PAIR_BYTES;
	}
	for (int i = 0; i < pairs; i += PAIRS)
		weave_vector(pixels, left, right, both, (size_t)min_int(i, pairs - PAIRS));
}

/* With a constant, so that each way has a loop of its own. */
SIMD_INLINE struct fold_strand running(struct fold_strand strand, bool reversed)
{
	strand.reversed = reversed;
	return strand;
}

static void blend(uint8_t *pixels, const struct fold_strand strands[2], int pairs)
{
	struct fold_strand left = strands[strands[0].reversed],
			   right = strands[!strands[0].reversed];
	if (pairs < PAIRS)
		weave_few(pixels, strands, true, pairs);
	else if (left.reversed)
		weave(pixels, running(left, true), running(right, true), true, pairs);
	else if (right.reversed)
		weave(pixels, running(left, false), running(right, true), true, pairs);
	else
		weave(pixels, running(left, false), running(right, false), true, pairs);
}

static void shade(uint8_t *pixels, const struct fold_strand *strand, int pairs)
{
	if (pairs < PAIRS)
		weave_few(pixels, strand, false, pairs);
	else if (strand->reversed)
		weave(pixels, running(*strand, true), *strand, false, pairs);
	else
		weave(pixels, running(*strand, false), *strand, false, pairs);
}

static void copy_reversed(uint8_t *pixels, const uint8_t *from, int pairs)
{
	typedef uint32_t two_pairs __attribute__((vector_size(2 * PAIR_BYTES)));
	const ptrdiff_t bytes = (ptrdiff_t)pairs * PAIR_BYTES;
#pragma GCC unroll 2
	for (ptrdiff_t i = 0; i + PAIR_BYTES < bytes; i += 2 * PAIR_BYTES) {
		two_pairs some;
		memcpy(&some, from - i - PAIR_BYTES, sizeof some);
		some = __builtin_shufflevector(some, some, 3, 2, 1, 0);
		memcpy(pixels + i, &some, sizeof some);
	}
	if (pairs % 2) {
		uint64_t pair;
		memcpy(&pair, from - (bytes - PAIR_BYTES), PAIR_BYTES);
		pair = pair << 32 | pair >> 32;
		memcpy(pixels + bytes - PAIR_BYTES, &pair, PAIR_BYTES);
	}
}

ISA_TABLE(fold_kernels) = { blend, shade, copy_reversed };

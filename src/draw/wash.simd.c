#include "draw/wash.h"

#include "draw/pixels.h"

_Static_assert(WASH_CELL % BAND_ROWS == 0 && WASH_CELL == 32, "a band lies in one row of cells");
_Static_assert(WASH_CELL == 2 * RUN_PIXELS, "any band's stride holds whole cells");

/* A colour is held across this many pixels of a row, which is also the width of the dither. */
#define HELD 4

SIMD_INLINE vu16 load_node(const struct fine_colour *node)
{
	typedef uint64_t nodes __attribute__((vector_size(LANES8)));
	uint64_t bits;
	memcpy(&bits, node, sizeof bits);
	return (vu16)((nodes){ 0 } + bits);
}

/* What one pixel adds on the way across a cell. It wraps around to go down. */
SIMD_INLINE vu16 step_between(vu16 from, vu16 to)
{
	return (vu16)((vi16)((to >> 1) - (from >> 1)) >> 4);
}

/* `left` and `right` are for the band's first row, and `down` is what each row adds. */
SIMD_INLINE void draw_cell(uint32_t *pixels, ptrdiff_t stride, vu16 left, vu16 right, vu16 down,
			   const struct products *dither)
{
	const vu16 step = step_between(left, right);
	vu16 colours[WASH_CELL / LANES32];
	colours[0] = left + ((pixel_places().low & HELD) + HELD / 2) * step;
	UNROLLED
	for (int i = 1; i < COUNT_OF(colours); i++)
		colours[i] = colours[i - 1] + step * LANES32;
	vu16 fallen = { 0 };
	UNROLLED
	for (int row = 0; row < BAND_ROWS; row++, pixels += stride, fallen += down) {
		struct products offsets = { dither[row % 4].low + fallen,
					    dither[row % 4].high + fallen };
		vu8 vectors[COUNT_OF(colours)];
		UNROLLED
		for (int i = 0; i < COUNT_OF(colours); i++)
			vectors[i] = high_bytes_of_sums(offsets, colours[i]);
		AFRESH(pixels);
		store_vectors(pixels, vectors, COUNT_OF(vectors));
	}
}

static void draw_wash(const struct wash *wash, struct band *band)
{
	const struct rect cells = wash->cells;
	const int cell_row = band->top / WASH_CELL, across = cells.right - cells.left;
	if (cell_row < cells.top || cell_row >= cells.bottom)
		return;
	const struct products dither[] = { pixel_dither(0), pixel_dither(1), pixel_dither(2),
					   pixel_dither(3) };
	const vu16 first_row = (vu16)splat_i16(band->top % WASH_CELL);
	const ptrdiff_t stride = band->stride;
	const struct wash_node *above = wash->nodes + (cell_row - cells.top) * (across + 1);
	const struct wash_node *below = above + across + 1;
	uint32_t *pixels = band->colours + cells.left * WASH_CELL;
	for (int cell = 0; cell < across; cell++, pixels += WASH_CELL) {
		if (!above[cell].open)
			continue;
		vu16 left = load_node(&above[cell].colour),
		     right = load_node(&above[cell + 1].colour);
		vu16 left_down = step_between(left, load_node(&below[cell].colour));
		vu16 right_down = step_between(right, load_node(&below[cell + 1].colour));
		draw_cell(pixels, stride, left + left_down * first_row,
			  right + right_down * first_row,
			  (vu16)((vi16)(left_down + right_down) >> 1), dither);
	}
}

ISA_TABLE(wash_kernels) = { draw_wash };

#include "draw/write_out.h"

#include "draw/expand.h"
#include "draw/pack.h"

#define WORD_PIXELS (RUNS_PER_WORD * RUN_PIXELS)

/* Packs a word's worth of marks into bits, and clears them. */
SIMD_INLINE uint64_t take_marks(uint8_t *marks)
{
	uint64_t bits = bits_of_bytes(marks);
	/* GCC would move it back and forth between the vector and the plain registers. */
	AFRESH(bits);
	memset(marks, 0, RUNS_PER_WORD);
	return bits;
}

/* `format` is the buffer's, and a constant wherever speed matters. */
SIMD_INLINE struct row row_of(const struct buffer *buffer, int y, enum pixel_format format)
{
	return (struct row){ buffer->pixels + (size_t)y * buffer->pitch, format,
			     dither_for_row(y) };
}

/* Calls a writer with the buffer's format as its last argument. */
#define IN_FORMAT(buffer, writer, ...)                                                             \
	((buffer)->format == FORMAT_XRGB8888 ? writer(__VA_ARGS__, FORMAT_XRGB8888)                \
	 : (buffer)->format == FORMAT_RGB565 ? writer(__VA_ARGS__, FORMAT_RGB565)                  \
					     : writer(__VA_ARGS__, (buffer)->format))

SIMD_INLINE void write_tone_run(uint8_t *pixels, const uint8_t *tones, const struct lookup *lookup,
				const struct row *row)
{
	uint32_t colours[RUN_PIXELS];
	if (row->format == FORMAT_XRGB8888) {
		expand_run(pixels, tones, lookup);
#ifdef FOR_neon
	} else if (row->format == FORMAT_RGB565) {
		pack_channels_565(pixels, channels_of(tones, lookup), row->dither);
#endif
	} else {
		expand_run((uint8_t *)colours, tones, lookup);
		pack_run(pixels, colours, row);
	}
}

SIMD_INLINE void fill_run(uint32_t *colours, vu8 paper)
{
	const vu8 vectors[] = { paper, paper, paper, paper };
	store_vectors(colours, vectors, RUN_PIXELS / LANES32);
}

SIMD_INLINE void clear_run(void *tones)
{
#if defined(FOR_neon) && defined(__aarch64__)
	/* GCC would store two plain registers, which takes no index. */
	__asm__("str %q1, %0" : "=m"(*(vu8 *)tones) : "w"(splat_u8(0)));
#else
	memset(tones, 0, RUN_PIXELS);
#endif
}

/* Of the `runs`, those that are not `marked` have no tones. */
SIMD_INLINE size_t write_runs(const struct row *row, uint8_t *tones, uint64_t runs, uint64_t marked,
			      const struct lookup *lookup, vu8 paper)
{
	const size_t bytes = format_bytes(row->format);
	const size_t written = bytes * RUN_PIXELS * __builtin_popcountll(runs);
	if (row->format == FORMAT_XRGB8888) {
		for (uint64_t bare = runs & ~marked; bare; bare &= bare - 1)
			fill_run((uint32_t *)row->pixels + lowest_bit(bare) * RUN_PIXELS, paper);
		runs &= marked;
	}
#if defined(FOR_neon) && defined(__aarch64__)
	/* A simple core can work on one of two runs while it waits for the other. */
	for (uint64_t rest; row->format == FORMAT_XRGB8888 && (rest = runs & (runs - 1));
	     runs = rest & (rest - 1)) {
		const size_t firsts[] = { (size_t)lowest_bit(runs) * RUN_PIXELS,
					  (size_t)lowest_bit(rest) * RUN_PIXELS };
		const uint8x16x4_t both[] = { channels_of(tones + firsts[0], lookup),
					      channels_of(tones + firsts[1], lookup) };
		UNROLLED
		for (int i = 0; i < 2; i++)
			clear_run(tones + firsts[i]);
		UNROLLED
		for (int i = 0; i < 2; i++)
			vst4q_u8(row->pixels + bytes * firsts[i], both[i]);
	}
#endif
	for (; runs; runs &= runs - 1) {
		size_t first = (size_t)lowest_bit(runs) * RUN_PIXELS;
		write_tone_run(row->pixels + bytes * first, tones + first, lookup, row);
		clear_run(tones + first);
	}
	return written;
}

/* The run in which the row ends, of which `count` pixels are on the panel. */
SIMD_INLINE size_t write_row_end(const struct row *row, uint8_t *tones, int first, int count,
				 const struct lookup *lookup)
{
	const size_t bytes = format_bytes(row->format);
	uint32_t last[RUN_PIXELS];
	expand_run((uint8_t *)last, tones + first, lookup);
	clear_run(tones + first);
	pack_part(row->pixels + bytes * first, last, count, row);
	return bytes * count;
}

/* A word of runs in each row, from pixel `left` on. */
SIMD_INLINE size_t write_tone_words(const struct band *band, const struct palette *palette,
				    const struct buffer *buffer, int left, enum pixel_format format)
{
	const struct lookup lookup = lookup_load(palette);
	const vu8 paper = splat_pixel(palette->colours[0]);
	const int width = min_int(buffer->size.width - left, WORD_PIXELS);
	const int whole = width / RUN_PIXELS, rest = width % RUN_PIXELS;
	const uint64_t inside = whole == RUNS_PER_WORD ? UINT64_MAX : ((uint64_t)1 << whole) - 1;
	const uint64_t cut = rest ? inside + 1 : 0;
	const size_t stride = band->stride, pitch = buffer->pitch;
	const int end = min_int(band->top + BAND_ROWS, buffer->size.height);
	uint64_t *inked = buffer->inked + (band->top * stride + left) / WORD_PIXELS;
	uint8_t *tones = band->tones + left, *marks = band->marks + left / RUN_PIXELS;
	uint8_t *pixels = buffer->pixels + band->top * pitch + format_bytes(format) * left;
	size_t written = 0;

	for (int y = band->top; y < end; y++) {
		const struct row row = { pixels, format, dither_for_row(y) };
		const uint64_t marked = take_marks(marks), changed = marked | *inked;
		*inked = marked;
		written += write_runs(&row, tones, changed & inside, marked, &lookup, paper);
		if (changed & cut)
			written += write_row_end(&row, tones, whole * RUN_PIXELS, rest, &lookup);
		pixels += pitch;
		tones += stride;
		marks += stride / RUN_PIXELS;
		inked += stride / WORD_PIXELS;
	}
	return written;
}

SIMD_INLINE size_t write_tones(struct band *band, const struct palette *palette,
			       struct buffer *buffer, enum pixel_format format)
{
	const int rows = buffer->size.height - band->top;
	size_t written = 0;
	for (int left = 0; left < buffer->size.width; left += WORD_PIXELS)
		written += write_tone_words(band, palette, buffer, left, format);
	if (rows < BAND_ROWS) {
		size_t on_panel = (size_t)rows * band->stride;
		size_t below = (size_t)(BAND_ROWS - rows) * band->stride;
		memset(band->tones + on_panel, 0, below);
		memset(band->marks + on_panel / RUN_PIXELS, 0, below / RUN_PIXELS);
	}
	return written;
}

static void lay_paper(struct band *band, uint32_t paper)
{
	uint32_t *end = band->colours + BAND_ROWS * band->stride;
	for (uint32_t *run = band->colours; run < end; run += RUN_PIXELS)
		fill_run(run, splat_pixel(paper));
}

/* A word of runs, of which only the first `width` pixels are on the panel. */
SIMD_INLINE size_t write_sparse_runs(const struct row *row, uint32_t *colours, uint64_t runs,
				     int width, vu8 paper)
{
	const size_t bytes = format_bytes(row->format);
	size_t written = 0;
	for (; runs; runs &= runs - 1) {
		int first = lowest_bit(runs) * RUN_PIXELS;
		if (__builtin_expect(first + RUN_PIXELS <= width, 1)) {
			pack_run(row->pixels + bytes * first, colours + first, row);
			written += bytes * RUN_PIXELS;
		} else if (first < width) {
			pack_part(row->pixels + bytes * first, colours + first, width - first, row);
			written += bytes * (width - first);
		}
		fill_run(colours + first, paper);
	}
	return written;
}

SIMD_INLINE size_t write_sparse_as(struct band *band, uint32_t paper, struct buffer *buffer,
				   enum pixel_format format)
{
	const int width = buffer->size.width, stride = band->stride;
	const int rows = min_int(BAND_ROWS, buffer->size.height - band->top);
	uint64_t *inked = buffer->inked + band->top * (stride / WORD_PIXELS);
	size_t written = 0;

	for (int y = 0; y < rows; y++) {
		struct row row = row_of(buffer, band->top + y, format);
		for (int x = 0; x < width; x += WORD_PIXELS) {
			int offset = y * stride + x;
			uint64_t marked = take_marks(band->marks + offset / RUN_PIXELS);
			written += write_sparse_runs(&row, band->colours + offset, marked | *inked,
						     width - x, splat_pixel(paper));
			*inked++ = marked;
			row.pixels += format_bytes(format) * WORD_PIXELS;
		}
	}
	if (rows < BAND_ROWS) {
		lay_paper(band, paper);
		memset(band->marks, 0, (size_t)(BAND_ROWS * stride / RUN_PIXELS));
	}
	return written;
}

static size_t write_sparse(struct band *band, uint32_t paper, struct buffer *buffer)
{
	return IN_FORMAT(buffer, write_sparse_as, band, paper, buffer);
}

/* Moves both on. */
SIMD_INLINE void copy_runs(struct row *row, const uint32_t **colours, int count)
{
	vu8 vectors[4 * RUN_PIXELS / LANES32];
	UNROLLED
	for (int i = 0; i < count * RUN_PIXELS / LANES32; i += 2)
		*colours = take_two(*colours, vectors + i);
	UNROLLED
	for (int i = 0; i < count * RUN_PIXELS / LANES32; i += 2)
		row->pixels = put_two(row->pixels, vectors + i);
}

SIMD_INLINE size_t write_solid(struct band *band, struct buffer *buffer, enum pixel_format format)
{
	const int width = buffer->size.width;
	const int rows = min_int(BAND_ROWS, buffer->size.height - band->top);
	/* Copies, which the compiler need not read again after each row. */
	const struct band from = *band;
	const struct buffer to = *buffer;

	for (int y = 0; y < rows; y++) {
		struct row row = row_of(&to, from.top + y, format);
		const uint32_t *colours = from.colours + y * from.stride;
		const uint32_t *end = colours + width / RUN_PIXELS * RUN_PIXELS;
		if (format == FORMAT_XRGB8888) {
			for (int fours = width / (4 * RUN_PIXELS); fours; fours--)
				copy_runs(&row, &colours, 4);
			if (width & 2 * RUN_PIXELS)
				copy_runs(&row, &colours, 2);
			if (width & RUN_PIXELS)
				copy_runs(&row, &colours, 1);
		} else {
			for (; colours < end; colours += RUN_PIXELS) {
				pack_run(row.pixels, colours, &row);
				row.pixels += format_bytes(format) * RUN_PIXELS;
			}
		}
		if (width % RUN_PIXELS)
			pack_part(row.pixels, colours, width % RUN_PIXELS, &row);
	}
	memset(band->marks, 0, (size_t)(BAND_ROWS * band->stride / RUN_PIXELS));
	return buffer_ink_band(buffer, band->top);
}

static size_t write_band(struct band *band, const struct palette *palette, struct buffer *buffer)
{
	switch (palette->form) {
	case BAND_SPARSE_COLOURS:
		return write_sparse(band, palette->colours[0], buffer);
	case BAND_SOLID_COLOURS:
		return IN_FORMAT(buffer, write_solid, band, buffer);
	default:
		return IN_FORMAT(buffer, write_tones, band, palette, buffer);
	}
}

ISA_TABLE(write_out_kernels) = { write_band, lay_paper, write_sparse };

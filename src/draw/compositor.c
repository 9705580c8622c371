#include "draw/compositor.h"

#include <string.h>

#define MOST_WORDS (BAND_ROWS * VIEW_MAX_SIDE / (RUN_PIXELS * RUNS_PER_WORD))

/* A band's rows of bits lie as its marks do: bit b of word w is mark 64 w + b. */
struct cover {
	int words;
	uint64_t covered[MOST_WORDS], opaque[MOST_WORDS];
	/* The buffer's. */
	uint64_t *inked, *laid;
};

void compositor_begin(struct compositor *compositor, const struct layer *const layers[MOST_LAYERS],
		      uint64_t still)
{
	struct buffer *buffer = compositor->buffer;
	/* `laid` means one thing over a solid picture, and another over paper. */
	uint64_t serial = 1 + (compositor->palette->form == BAND_SOLID_COLOURS);
	for (int i = 0; i < MOST_LAYERS; i++) {
		if (layers[i] && layers[i]->serial) {
			compositor->layers[compositor->layer_count++] = layers[i];
			serial = serial * 31 + layers[i]->serial;
		}
	}
	compositor->has_layers = buffer->layers == serial;
	compositor->has_still = still && buffer->still == still;
	compositor->is_still = still;
	buffer->layers = serial;
	buffer->still = still;
	if (buffer->dimming) {
		compositor->dimmed = *compositor->palette;
		palette_dim(&compositor->dimmed, 256 - buffer->dimming);
	}
}

static size_t write_band(const struct compositor *compositor, struct band *band)
{
	const struct palette *palette = compositor->palette;
	if (compositor->buffer->dimming && band->colours)
		compositor->dimmer->dim_band(band, palette->form, compositor->buffer);
	else if (compositor->buffer->dimming)
		palette = &compositor->dimmed;
	return compositor->write_out->write_band(band, palette, compositor->buffer);
}

static bool any_layer_meets(const struct compositor *compositor, const struct band *band)
{
	bool meets = false;
	for (int i = 0; i < compositor->layer_count; i++)
		meets |= layer_meets(compositor->layers[i], band);
	return meets;
}

static void find_cover(const struct compositor *compositor, const struct band *band,
		       struct cover *cover)
{
	const struct buffer *buffer = compositor->buffer;
	int row_words = band_words(buffer->size);
	cover->words = min_int(BAND_ROWS, buffer->size.height - band->top) * row_words;
	cover->inked = buffer->inked + band->top * row_words;
	cover->laid = buffer->laid + band->top * row_words;
	memset(cover->covered, 0, sizeof *cover->covered * cover->words);
	memset(cover->opaque, 0, sizeof *cover->opaque * cover->words);
	for (int i = 0; i < compositor->layer_count; i++) {
		const struct layer *layer = compositor->layers[i];
		if (!layer_meets(layer, band))
			continue;
		int first = (band->top - layer->bounds.top) * row_words;
		for (int word = 0; word < cover->words; word++) {
			cover->covered[word] |= layer->covered[first + word];
			cover->opaque[word] |= layer->opaque[first + word];
		}
	}
}

bool compositor_skips(const struct compositor *compositor, const struct band *band)
{
	if (!compositor->has_still || compositor->has_layers)
		return compositor->has_still;
	struct cover cover;
	find_cover(compositor, band, &cover);
	uint64_t any = 0;
	for (int word = 0; word < cover.words; word++)
		any |= cover.covered[word] | cover.laid[word];
	return !any;
}

static bool goes_out_as_drawn(const struct compositor *compositor, const struct band *band)
{
	return !compositor->is_still && !any_layer_meets(compositor, band);
}

bool compositor_is_bare(const struct compositor *compositor, const struct band *band)
{
	return compositor->palette->form == BAND_SOLID_COLOURS &&
	       goes_out_as_drawn(compositor, band);
}

/* `count` runs of one row, from the one that has mark `first`. */
static void blend_runs(const struct compositor *compositor, struct band *band, int first, int count)
{
	int row_runs = band->stride / RUN_PIXELS, row = first / row_runs;
	int start = first - row * row_runs;
	for (int i = 0; i < compositor->layer_count; i++) {
		const struct layer *layer = compositor->layers[i];
		int left = layer->bounds.left / RUN_PIXELS, from = max_int(start, left);
		int end = min_int(start + count, layer->bounds.right / RUN_PIXELS);
		if (layer_meets(layer, band) && from < end)
			compositor->kernels->blend(
				layer, layer_cells(layer, band->top + row) + from - left,
				end - from, band->colours + (first + from - start) * RUN_PIXELS);
	}
}

/* Each stretch of set bits is blended in one go, and marked. */
static void blend_word(const struct compositor *compositor, struct band *band, int word,
		       uint64_t runs)
{
	while (runs) {
		int first = lowest_bit(runs);
		uint64_t beyond = runs + (runs & -runs);
		int count = (beyond ? lowest_bit(beyond) : RUNS_PER_WORD) - first;
		blend_runs(compositor, band, word * RUNS_PER_WORD + first, count);
		memset(band->marks + word * RUNS_PER_WORD + first, 1, count);
		runs &= beyond;
	}
}

/* Writes the marked runs of a band of colours, and no others. */
static size_t write_marked(const struct compositor *compositor, const struct cover *cover,
			   struct band *band)
{
	uint64_t inked[MOST_WORDS];
	size_t bytes = sizeof *inked * cover->words;
	memcpy(inked, cover->inked, bytes);
	memset(cover->inked, 0, bytes);
	if (compositor->buffer->dimming)
		compositor->dimmer->dim_band(band, BAND_SPARSE_COLOURS, compositor->buffer);
	size_t written = compositor->write_out->write_sparse(band, compositor->palette->colours[0],
							     compositor->buffer);
	memcpy(cover->inked, inked, bytes);
	return written;
}

static size_t write_over_solid(const struct compositor *compositor, const struct cover *cover,
			       struct band *band)
{
	if (compositor->has_still)
		memset(band->marks, 0, (size_t)cover->words * RUNS_PER_WORD);
	for (int word = 0; word < cover->words; word++) {
		uint64_t bared = compositor->has_still ? cover->laid[word] : 0;
		for (; bared; bared &= bared - 1)
			band->marks[word * RUNS_PER_WORD + lowest_bit(bared)] = 1;
		blend_word(compositor, band, word, cover->covered[word]);
		cover->laid[word] = cover->covered[word];
	}
	if (compositor->has_still)
		return write_marked(compositor, cover, band);
	return write_band(compositor, band);
}

static uint64_t marks_among(const uint8_t *marks, uint64_t runs)
{
	uint64_t bits = 0;
	int end = RUNS_PER_WORD - __builtin_clzll(runs);
	for (int i = lowest_bit(runs) & ~7; i < end; i += 8)
		bits |= eight_marks(marks + i) << i;
	return bits & runs;
}

static void fill_run(uint32_t *colours, uint32_t colour)
{
	for (int i = 0; i < RUN_PIXELS; i++)
		colours[i] = colour;
}

static void copy_as_colours(const struct palette *palette, const struct band *band, int offset,
			    uint32_t *restrict colours)
{
	if (band->colours) {
		memcpy(colours, band->colours + offset, RUN_PIXELS * sizeof *colours);
		return;
	}
	const uint8_t *tones = band->tones + offset;
#pragma GCC unroll 16
	for (int i = 0; i < RUN_PIXELS; i++)
		colours[i] = palette->colours[tones[i]];
}

/* Moves the covered runs of one word from the band to `spare`, unless the buffer has them. */
static void lift_word(const struct compositor *compositor, const struct cover *cover, int word,
		      struct band *band, struct band *spare)
{
	const uint32_t paper = compositor->palette->colours[0];
	const int first = word * RUNS_PER_WORD;
	uint64_t covered = cover->covered[word], drawn = marks_among(band->marks + first, covered);
	uint64_t showing = drawn & ~cover->opaque[word];
	uint64_t stale =
		showing | (compositor->has_layers ? covered & ~cover->laid[word] : covered);

	for (uint64_t runs = showing; runs; runs &= runs - 1) {
		int offset = (first + lowest_bit(runs)) * RUN_PIXELS;
		copy_as_colours(compositor->palette, band, offset, spare->colours + offset);
	}
	for (uint64_t runs = stale & ~showing; runs; runs &= runs - 1)
		fill_run(spare->colours + (first + lowest_bit(runs)) * RUN_PIXELS, paper);
	for (uint64_t runs = drawn; runs; runs &= runs - 1) {
		int run = first + lowest_bit(runs);
		band->marks[run] = 0;
		if (band->colours)
			fill_run(band->colours + run * RUN_PIXELS, paper);
		else
			memset(band->tones + run * RUN_PIXELS, 0, RUN_PIXELS);
	}
	blend_word(compositor, spare, word, stale);
	cover->laid[word] = covered & ~showing;
	cover->inked[word] &= ~covered;
}

static size_t write_over_paper(const struct compositor *compositor, const struct cover *cover,
			       struct band *band, struct band *spare)
{
	spare->index = band->index;
	spare->top = band->top;
	for (int word = 0; word < cover->words; word++)
		if (cover->covered[word])
			lift_word(compositor, cover, word, band, spare);
	size_t written = write_marked(compositor, cover, spare);
	written += write_band(compositor, band);
	for (int word = 0; word < cover->words; word++)
		cover->inked[word] |= cover->covered[word];
	return written;
}

size_t compositor_write(const struct compositor *compositor, struct band *band, struct band *spare)
{
	if (goes_out_as_drawn(compositor, band))
		return write_band(compositor, band);
	struct cover cover;
	find_cover(compositor, band, &cover);
	if (compositor->palette->form == BAND_SOLID_COLOURS)
		return write_over_solid(compositor, &cover, band);
	return write_over_paper(compositor, &cover, band, spare);
}

#include "draw/renderer.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/crew.h"
#include "base/memory.h"
#include "draw/write_out.h"

struct renderer {
	struct size panel;
	const struct write_out_kernels *kernels;
	const struct layer_kernels *layer_kernels;
	const struct dimmer_kernels *dimmer;
	struct crew *crew;
	/* For each member of the crew: tones, then marks and colours for a band and its spare. */
	uint8_t *strips;
};

struct frame {
	const struct renderer *renderer;
	const struct picture *picture;
	struct compositor compositor;
	atomic_int next_band;
	atomic_size_t written;
};

static size_t tone_bytes(struct size panel)
{
	return (size_t)(BAND_ROWS * band_stride(panel));
}

static size_t mark_bytes(struct size panel)
{
	return tone_bytes(panel) / RUN_PIXELS;
}

static size_t marked_colour_bytes(struct size panel)
{
	return mark_bytes(panel) + tone_bytes(panel) * sizeof(uint32_t);
}

static size_t strip_bytes(struct size panel)
{
	return tone_bytes(panel) + 2 * marked_colour_bytes(panel);
}

struct renderer *renderer_create(struct size panel, enum isa isa, int threads)
{
	struct renderer *renderer = malloc(sizeof *renderer);
	if (!renderer)
		return NULL;
	*renderer = (struct renderer){
		.panel = panel,
		.kernels = write_out_kernels_for(isa),
		.layer_kernels = layer_kernels_for(isa),
		.dimmer = dimmer_kernels_for(isa),
		.crew = crew_create(threads),
		.strips = calloc_aligned(threads, strip_bytes(panel)),
	};
	if (!renderer->crew || !renderer->strips) {
		renderer_destroy(renderer);
		return NULL;
	}
	return renderer;
}

void renderer_destroy(struct renderer *renderer)
{
	if (!renderer)
		return;
	crew_destroy(renderer->crew);
	free(renderer->strips);
	free(renderer);
}

struct crew *renderer_crew(const struct renderer *renderer)
{
	return renderer->crew;
}

static struct band blank_band(const struct renderer *renderer, int member,
			      const struct palette *palette)
{
	struct size panel = renderer->panel;
	uint8_t *strip = renderer->strips + member * strip_bytes(panel);
	struct band band = { .stride = band_stride(panel), .marks = strip + tone_bytes(panel) };
	if (palette->form == BAND_TONES)
		band.tones = strip;
	else
		band.colours = (uint32_t *)(band.marks + mark_bytes(panel));
	/* The last frame may have had other paper, or none. */
	if (palette->form == BAND_SPARSE_COLOURS)
		renderer->kernels->lay_paper(&band, palette->colours[0]);
	return band;
}

static struct band spare_band(const struct band *band, struct size panel)
{
	uint8_t *marks = band->marks + marked_colour_bytes(panel);
	return (struct band){ .stride = band->stride,
			      .marks = marks,
			      .colours = (uint32_t *)(marks + mark_bytes(panel)) };
}

/* Pixels go out as they are drawn, and the fold's pairs fit the rows. */
static bool takes_colours(const struct buffer *buffer)
{
	return buffer->format == FORMAT_XRGB8888 && !buffer->dimming && buffer->size.width % 2 == 0;
}

static size_t draw_bare_band(const struct frame *frame, struct band band)
{
	const struct picture *picture = frame->picture;
	struct buffer *buffer = frame->compositor.buffer;
	if (picture->streams && takes_colours(buffer)) {
		band.colours = (uint32_t *)(buffer->pixels + band.top * buffer->pitch);
		band.stride = (int)(buffer->pitch / sizeof *band.colours);
		picture->draw(picture->subject, &band);
		return buffer_ink_band(buffer, band.top);
	}
	/* At the usual stride, a column's pixels would all compete for one set of a Pi's cache. */
	band.stride = solid_band_stride(buffer->size);
	picture->draw(picture->subject, &band);
	return compositor_write(&frame->compositor, &band, NULL);
}

static void draw_bands(void *context, int member)
{
	struct frame *frame = context;
	const struct renderer *renderer = frame->renderer;
	const struct picture *picture = frame->picture;
	struct band band = blank_band(renderer, member, picture->palette);
	struct band spare = spare_band(&band, renderer->panel);

	size_t written = 0;
	while ((band.index = frame->next_band++) < band_count(renderer->panel)) {
		band.top = band.index * BAND_ROWS;
		if (compositor_skips(&frame->compositor, &band))
			continue;
		if (compositor_is_bare(&frame->compositor, &band)) {
			written += draw_bare_band(frame, band);
		} else {
			picture->draw(picture->subject, &band);
			written += compositor_write(&frame->compositor, &band, &spare);
		}
	}
	frame->written += written;
}

size_t renderer_draw(struct renderer *renderer, const struct picture *picture,
		     struct buffer *buffer)
{
	uint32_t paper = picture->palette->colours[0];
	if (buffer->paper != paper)
		buffer_forget(buffer);
	buffer->paper = paper;

	struct frame frame = { .renderer = renderer,
			       .picture = picture,
			       .compositor = { renderer->kernels, renderer->layer_kernels,
					       renderer->dimmer, picture->palette,
					       .buffer = buffer } };
	compositor_begin(&frame.compositor, picture->layers, picture->still);
	crew_run(renderer->crew, draw_bands, &frame);
	return frame.written;
}

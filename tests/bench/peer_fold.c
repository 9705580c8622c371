/* A whole fold between two pictures, against pixman blending the same two through a mask. */
#include <pixman.h>

#include "base/album.h"
#include "base/maths.h"
#include "base/random.h"
#include "draw/fold.h"
#include "draw/renderer.h"
#include "peer.h"

#define FRAMES 40

static const struct size panel = { 1920, 1080 };

struct subject {
	struct buffer pictures[2], buffers[2];
	struct palette palette;
	struct fold *fold;
	struct renderer *renderer;
	pixman_image_t *sources[2], *targets[2], *mask;
};

static void draw_band(const void *fold, struct band *band)
{
	fold_draw(fold, band);
}

static void draw_with_nodal(void *data, int frame)
{
	struct subject *subject = data;
	fold_set(subject->fold, subject->pictures[0].pixels, subject->pictures[1].pixels,
		 progress_q16(2 * frame + 1, 0, 2 * FRAMES));
	struct picture picture = { &subject->palette, draw_band, .subject = subject->fold,
				   .streams = true };
	renderer_draw(subject->renderer, &picture, &subject->buffers[frame % 2]);
}

/* Nothing slides or bends here, and the mask is made beforehand. */
static void draw_with_pixman(void *data, int frame)
{
	const struct subject *subject = data;
	pixman_image_t *target = subject->targets[frame % 2];
	pixman_image_composite32(PIXMAN_OP_SRC, subject->sources[0], NULL, target, 0, 0, 0, 0, 0, 0,
				 panel.width, panel.height);
	pixman_image_composite32(PIXMAN_OP_OVER, subject->sources[1], subject->mask, target, 0, 0,
				 0, 0, 0, 0, panel.width, panel.height);
}

static pixman_image_t *image_of(const struct buffer *buffer)
{
	pixman_image_t *image =
		pixman_image_create_bits(PIXMAN_x8r8g8b8, panel.width, panel.height,
					 (uint32_t *)buffer->pixels, (int)buffer->pitch);
	peer_require(image);
	return image;
}

static pixman_image_t *slanted_mask(void)
{
	pixman_image_t *mask =
		pixman_image_create_bits(PIXMAN_a8, panel.width, panel.height, NULL, 0);
	peer_require(mask);
	uint8_t *levels = (uint8_t *)pixman_image_get_data(mask);
	for (int y = 0; y < panel.height; y++)
		for (int x = 0; x < panel.width; x++)
			levels[y * panel.width + x] =
				(uint8_t)((x + y) * UINT8_MAX / (panel.width + panel.height));
	return mask;
}

int main(void)
{
	static struct subject subject = { .palette.form = BAND_SOLID_COLOURS };
	struct view view = view_make(panel, ROTATE_0);
	struct random random = { 1 };
	for (int i = 0; i < 2; i++) {
		peer_buffer_init(&subject.pictures[i], panel);
		peer_buffer_init(&subject.buffers[i], panel);
		for (int at = 0; at < panel.width * panel.height; at++)
			((uint32_t *)subject.pictures[i].pixels)[at] = random_next(&random) >> 8;
		subject.sources[i] = image_of(&subject.pictures[i]);
		subject.targets[i] = image_of(&subject.buffers[i]);
	}
	subject.mask = slanted_mask();
	subject.fold = fold_create(&view, slide_pitch(panel), isa_best());
	subject.renderer = renderer_create(panel, isa_best(), 1);
	peer_require(subject.fold && subject.renderer);
	race_run(&(struct race){ draw_with_nodal, draw_with_pixman, &subject, FRAMES });
	return 0;
}

/* Layers over every form of picture, against blending each pixel afresh. */
#include "base/random.h"
#include "draw/colour.h"
#include "draw/renderer.h"
#include "stage.h"
#include "testing.h"

#define LAYERS 3

struct world {
	struct view view;
	struct palette palette;
	uint32_t seed;
	struct film films[LAYERS];
	struct layer layers[LAYERS];
};

static uint32_t dice(const struct world *world, int x, int y)
{
	return hash32(world->seed + (uint32_t)(y * VIEW_MAX_SIDE + x));
}

static bool is_drawn(const struct world *world, int x, int y)
{
	return world->palette.form == BAND_SOLID_COLOURS || dice(world, x, y) % 41 == 0;
}

static uint32_t under(const struct world *world, int x, int y)
{
	if (!is_drawn(world, x, y))
		return world->palette.colours[0];
	return world->palette.form == BAND_TONES ? world->palette.colours[LEVEL_MAX]
						 : dice(world, x, y) >> 8;
}

static void draw_world(const void *subject, struct band *band)
{
	const struct world *world = subject;
	for (int y = band->top; y < band->top + BAND_ROWS; y++) {
		for (int x = 0; x < world->view.panel.width; x++) {
			int offset = band_offset(band, x, y);
			if (!is_drawn(world, x, y))
				continue;
			if (band->colours)
				band->colours[offset] = under(world, x, y);
			else
				band->tones[offset] = LEVEL_MAX;
			band_mark(band, offset);
		}
	}
}

static struct rect any_rect(struct random *random, struct size picture)
{
	struct point corner = { (int)random_below(random, picture.width + 20) - 40,
				(int)random_below(random, picture.height + 10) - 20 };
	return rect_at(corner, (struct size){ 1 + (int)random_below(random, 120),
					      1 + (int)random_below(random, 40) });
}

static void repaint(struct world *world, int index, struct random *random)
{
	struct film *film = &world->films[index];
	film_finish(film);
	layer_finish(&world->layers[index]);
	struct rect area = any_rect(random, world->view.picture);
	assert_true(film_init(film, area));
	if (random_below(random, 4)) {
		film_feather(film, rect_grow(area, -4), 3, random_next(random) >> 8);
		film_fill(film, any_rect(random, world->view.picture), random_next(random) >> 8,
			  (int)random_below(random, 256));
	}
	assert_true(layer_init_from(&world->layers[index], &world->view, film));
}

static double expected(const struct world *world, struct point pixel, int channel)
{
	double level = colour_channel(under(world, pixel.x, pixel.y), channel);
	struct point at = view_to_picture(&world->view, pixel);
	for (const struct film *film = world->films; film < world->films + LAYERS; film++) {
		struct rect area = film->area;
		if (at.x < area.left || at.x >= area.right || at.y < area.top ||
		    at.y >= area.bottom)
			continue;
		uint32_t over =
			film->pixels[(at.y - area.top) * rect_size(area).width + at.x - area.left];
		level = colour_channel(over, channel) + level * (255 - (over >> 24)) / 255;
	}
	return level;
}

static void check_picture(const struct world *world, const struct buffer *buffer)
{
	for (int y = 0; y < buffer->size.height; y++)
		for (int x = 0; x < buffer->size.width; x++)
			for (int channel = 0; channel < 3; channel++)
				assert_near(colour_channel(pixel_at(buffer, x, y), channel),
					    expected(world, (struct point){ x, y }, channel),
					    LAYERS);
}

static size_t draw(struct renderer *renderer, const struct world *world, bool still,
		   struct buffer *buffer)
{
	struct picture picture = { &world->palette,
				   draw_world,
				   world,
				   { &world->layers[0], NULL, &world->layers[1],
				     &world->layers[2] },
				   .still = still ? world->seed : 0 };
	return renderer_draw(renderer, &picture, buffer);
}

static void check_frames(struct size panel, enum rotation rotation, enum isa isa)
{
	struct world world = { view_make(panel, rotation), .seed = 1 };
	struct random random = { 1 + rotation };
	struct renderer *renderer = renderer_create(panel, isa, 2);
	struct renderer *plain = renderer_create(panel, ISA_PLAIN, 1);
	struct buffer buffers[3], *fresh = &buffers[2];
	for (int i = 0; i < COUNT_OF(buffers); i++)
		test_buffer_init(&buffers[i], panel);
	bool still = false;
	for (int frame = 0; frame < 72; frame++) {
		if (frame % 6 == 0) {
			palette_init_ink_and_accent(&world.palette, &themes[frame / 30 % 2]);
			world.palette.form = (enum band_form)random_below(&random, 3);
			still = world.palette.form == BAND_SOLID_COLOURS && frame % 18;
		}
		if (!still || frame % 6 == 0)
			world.seed = random_next(&random) | 1;
		for (int i = 0; i < LAYERS; i++)
			if (!frame || !random_below(&random, 9))
				repaint(&world, i, &random);
		draw(renderer, &world, still, &buffers[frame % 2]);
		buffer_forget(fresh);
		draw(plain, &world, false, fresh);
		if (frame % 8 == 0)
			check_picture(&world, fresh);
		if (buffers_differ(&buffers[frame % 2], fresh))
			fail_msg("%s, %dx%d, frame %d", isa_name(isa), panel.width, panel.height,
				 frame);
		if (still)
			assert_int_equal(draw(renderer, &world, still, &buffers[frame % 2]), 0);
	}
	for (int i = 0; i < LAYERS; i++) {
		film_finish(&world.films[i]);
		layer_finish(&world.layers[i]);
		test_buffer_finish(&buffers[i]);
	}
	renderer_destroy(renderer);
	renderer_destroy(plain);
}

TEST(a_partial_repaint_equals_a_whole_one_whatever_changes)
{
	static const struct size panels[] = { { 1047, 19 }, { 75, 61 }, { 64, 40 }, { 37, 90 } };
	FOR_EACH_ISA (isa)
		for (int i = 0; i < COUNT_OF(panels); i++)
			check_frames(panels[i], (enum rotation)i, isa);
}

TEST(paint_is_exact_when_opaque_and_over_its_own_colour)
{
	struct film film;
	const struct point place = { 3, -2 };
	assert_true(film_init(&film, rect_at(place, (struct size){ 1, 1 })));
	for (int alpha = 0; alpha <= OPAQUE; alpha++) {
		uint32_t colour = hash32(alpha) >> 8;
		film_dot(&film, place, colour, OPAQUE);
		film_dot(&film, place, colour, alpha);
		assert_int_equal(film.pixels[0], 0xff000000 | colour);
	}
	film_finish(&film);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_partial_repaint_equals_a_whole_one_whatever_changes),
		cmocka_unit_test(paint_is_exact_when_opaque_and_over_its_own_colour),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

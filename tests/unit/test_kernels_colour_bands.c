/* Bands of colours reach the buffer whole, in every format, whatever it held before. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/random.h"
#include "draw/colour.h"
#include "draw/renderer.h"

#define PADDING 0x5a

struct pattern {
	struct palette palette;
	struct size panel;
	uint32_t seed;
	bool streams;
};

static uint32_t dice(const struct pattern *pattern, int x, int y)
{
	return hash32(pattern->seed + (uint32_t)(y * VIEW_MAX_SIDE + x));
}

static bool is_drawn(const struct pattern *pattern, int x, int y)
{
	return pattern->palette.form == BAND_SOLID_COLOURS || dice(pattern, x, y) % 61 == 0;
}

static uint32_t colour_at(const struct pattern *pattern, int x, int y)
{
	if (!is_drawn(pattern, x, y))
		return pattern->palette.colours[0];
	return pattern->palette.form == BAND_TONES ? pattern->palette.colours[LEVEL_MAX]
						   : dice(pattern, x, y) >> 8;
}

static void draw_pattern(const void *subject, struct band *band)
{
	const struct pattern *pattern = subject;
	int bottom = min_int(band->top + BAND_ROWS,
			     pattern->streams ? pattern->panel.height : VIEW_MAX_SIDE);
	for (int y = band->top; y < bottom; y++) {
		for (int x = 0; x < pattern->panel.width; x++) {
			if (!is_drawn(pattern, x, y))
				continue;
			int offset = band_offset(band, x, y);
			if (band->colours)
				band->colours[offset] = colour_at(pattern, x, y);
			else
				band->tones[offset] = LEVEL_MAX;
			if (!pattern->streams)
				band_mark(band, offset);
		}
	}
}

static uint32_t dithered(uint32_t colour, int x, int y)
{
	static const int bayer[4][4] = {
		{ 0, 8, 2, 10 }, { 12, 4, 14, 6 }, { 3, 11, 1, 9 }, { 15, 7, 13, 5 }
	};
	uint32_t shown = 0;
	for (int channel = 0; channel < 3; channel++) {
		int levels = channel == 1 ? 64 : 32, step = 256 / levels;
		int value = colour_channel(colour, channel);
		int level = (value - value / levels + bayer[y % 4][x % 4] * step / 16) / step;
		shown |= (uint32_t)(level * step + level * step / levels) << 8 * channel;
	}
	return shown;
}

static bool holds(const struct buffer *buffer, const struct pattern *pattern)
{
	size_t bytes = format_bytes(buffer->format);
	bool right = true;
	for (int y = 0; y < buffer->size.height; y++) {
		for (int x = 0; x < buffer->size.width; x++) {
			uint32_t colour = colour_at(pattern, x, y);
			right &= buffer_colour_at(buffer, x, y) ==
				 (bytes == 2 ? dithered(colour, x, y) : colour);
		}
		for (size_t i = bytes * buffer->size.width; i < buffer->pitch; i++)
			right &= buffer->pixels[y * buffer->pitch + i] == PADDING;
	}
	return right;
}

static void check_frames(struct size panel, enum isa isa, enum pixel_format format)
{
	size_t pitch = (size_t)format_bytes(format) * (panel.width + 3);
	void *pixels = malloc(pitch * panel.height);
	memset(pixels, PADDING, pitch * panel.height);
	struct buffer buffer;
	assert_true(buffer_init(&buffer, pixels, panel, pitch));
	buffer.format = format;
	struct renderer *renderer = renderer_create(panel, isa, 2);
	struct random random = { 1 };

	for (int frame = 0; frame < (format == FORMAT_XRGB8888 ? 40 : 12); frame++) {
		struct pattern pattern = { .panel = panel, .seed = random_next(&random) };
		palette_init_ink_and_accent(&pattern.palette, &themes[frame / 10 % 2]);
		pattern.palette.form = (enum band_form)random_below(&random, 3);
		pattern.streams = pattern.palette.form == BAND_SOLID_COLOURS && frame % 2;
		renderer_draw(renderer,
			      &(struct picture){ &pattern.palette, draw_pattern,
						 .subject = &pattern, .streams = pattern.streams },
			      &buffer);
		if (!holds(&buffer, &pattern))
			fail_msg("%s, format %d, width %d: frame %d is wrong", isa_name(isa),
				 format, panel.width, frame);
	}
	renderer_destroy(renderer);
	buffer_finish(&buffer);
	free(pixels);
}

static void any_form_follows_any_other(void **state)
{
	(void)state;
	static const struct size panels[] = { { 16, 16 }, { 37, 21 }, { 1024, 17 }, { 1047, 19 } };
	for (enum isa isa = 0; isa < ISA_COUNT; isa++)
		for (int i = 0; isa_available(isa) && i < COUNT_OF(panels); i++)
			for (enum pixel_format format = 0; format < FORMAT_COUNT; format++)
				check_frames(panels[i], isa, format);
}

static void dithering_keeps_each_grey_on_average(void **state)
{
	(void)state;
	for (int grey = 0; grey < 256; grey++) {
		for (int channel = 0; channel < 3; channel++) {
			int sum = 0;
			for (int i = 0; i < 16; i++)
				sum += colour_channel(dithered(grey * 0x010101U, i % 4, i / 4),
						      channel);
			assert_in_range(abs(sum - 16 * grey), 0, grey % 255 ? 16 : 0);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(any_form_follows_any_other),
					    cmocka_unit_test(
						    dithering_keeps_each_grey_on_average) };
	return cmocka_run_group_tests(tests, NULL, NULL);
}

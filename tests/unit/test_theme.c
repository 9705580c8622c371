/* The themes, and the owner's colours over them. */
#include "base/random.h"
#include "stage.h"
#include "testing.h"

#define NOON (1799064000 * SECOND)

static double luminance(uint32_t colour)
{
	static const double weights[] = { 0.0722, 0.7152, 0.2126 };
	double sum = 0.05;
	for (int channel = 0; channel < 3; channel++) {
		double level = (colour >> 8 * channel & 0xff) / 255.0;
		sum += weights[channel] *
		       (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
	}
	return sum;
}

static struct theme theme_of(const char *lines, const char *item, int64_t local_us)
{
	struct settings *all = settings_with(lines);
	struct settings *own =
		settings_of_item(all, word_find(span_of(item), settings_item_names(all)));
	struct theme theme = show_theme(all, own, local_us);
	settings_destroy(own);
	settings_destroy(all);
	return theme;
}

static void check_order(const struct theme *theme)
{
	const uint32_t tokens[] = { theme->paper, theme->shade, theme->line,  theme->faint,
				    theme->muted, theme->ink,   theme->strong };
	for (int i = 1; i < COUNT_OF(tokens); i++)
		assert_between(contrast_percent(tokens[i], theme->paper),
			       contrast_percent(tokens[i - 1], theme->paper) - 10, 2100);
}

TEST(contrast_is_that_of_wcag)
{
	for (uint32_t i = 0; i < 2000; i++) {
		uint32_t a = hash32(i) >> 8, b = hash32(~i) >> 8;
		double ratio = luminance(a) / luminance(b);
		assert_near(contrast_percent(a, b) / fmax(ratio, 1 / ratio), 100, 4);
	}
}

TEST(every_theme_is_in_order_and_readable)
{
	for (int i = 0; theme_names[i]; i++) {
		check_order(&themes[i]);
		assert_between(contrast_percent(themes[i].muted, themes[i].paper), 550, 2100);
		assert_between(contrast_percent(themes[i].accent, themes[i].paper), 350, 2100);
	}
}

TEST(all_eight_tokens_can_be_set)
{
	struct theme theme = theme_of("theme.paper=#012\ntheme.shade=123\ntheme.line=#223344\n"
				      "theme.faint=#456\ntheme.muted=#789\ntheme.ink=#ABC\n"
				      "theme.strong=ddeeff\ntheme.accent=#f00",
				      "sand", 0);
	const struct theme wanted = { 0x001122, 0x112233, 0x223344, 0x445566,
				      0x778899, 0xaabbcc, 0xddeeff, 0xff0000 };
	assert_memory_equal(&theme, &wanted, sizeof theme);
}

TEST(any_paper_or_ink_alone_makes_a_whole_theme)
{
	for (uint32_t i = 0; i < 400; i++) {
		struct theme own;
		memset(&own, 0xff, sizeof own);
		*(i % 2 ? &own.ink : &own.paper) = hash32(i) >> 8;
		struct theme theme = theme_with(&themes[i / 2 % 2], &own);
		assert_int_equal(i % 2 ? theme.ink : theme.paper, hash32(i) >> 8);
		assert_between(contrast_percent(theme.ink, theme.paper), i % 2 ? 150 : 400, 2100);
		assert_between(contrast_percent(theme.strong, theme.paper), 150, 2100);
	}
}

TEST(only_the_accent_carries_over_to_another_theme)
{
	const char *lines =
		"show.theme=light\nshow.night=20:00-06:00\ntheme.paper=#fff\n"
		"theme.accent=#0a0\nwarp.theme=wine\natlas.theme=wine\natlas.paper=#300";
	assert_int_equal(theme_of(lines, "sand", NOON).paper, 0xffffff);
	assert_int_equal(theme_of(lines, "warp", NOON).paper, themes[THEME_WINE].paper);
	assert_int_equal(theme_of(lines, "atlas", NOON).paper, 0x330000);
	struct theme night = theme_of(lines, "atlas", NOON + 10 * HOUR);
	assert_int_equal(night.paper, themes[THEME_DARK].paper);
	assert_int_equal(night.accent, 0x00aa00);
}

TEST(no_choice_of_colours_blanks_or_breaks_a_scene)
{
	static const char *const choices[] = {
		"theme.paper=#000\ntheme.ink=#000\ntheme.strong=#000",
		/* The two have the same luma. */
		"theme.paper=#f00\ntheme.strong=#4d4d4d",
		("theme.paper=#888\ntheme.line=#fff\ntheme.faint=#000\ntheme.muted=#888\n"
		 "theme.accent=#888"),
	};
	const struct size panel = { 96, 64 };
	for (int i = 0; i < COUNT_OF(choices); i++) {
		FOR_EACH_SCENE (name) {
			struct stage stage;
			stage_init(&stage,
				   (struct stage_setup){ name, panel, .settings = choices[i] });
			stage_play(&stage, 10 * FRAME);
			const struct buffer *frame = stage_draw(&stage);
			int unlike = 0;
			for (int at = 0; at < panel.width * panel.height; at++)
				unlike += pixel_at(frame, at % panel.width, at / panel.width) !=
					  pixel_at(frame, 0, 0);
			if (unlike < 20)
				fail_msg("%s is blank with %s", name, choices[i]);
			stage_finish(&stage);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(contrast_is_that_of_wcag),
		cmocka_unit_test(every_theme_is_in_order_and_readable),
		cmocka_unit_test(all_eight_tokens_can_be_set),
		cmocka_unit_test(any_paper_or_ink_alone_makes_a_whole_theme),
		cmocka_unit_test(only_the_accent_carries_over_to_another_theme),
		cmocka_unit_test(no_choice_of_colours_blanks_or_breaks_a_scene),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

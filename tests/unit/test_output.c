/* The choice of screen and mode, on described hardware. */
#include "testing.h"

#include <errno.h>
#include <sys/stat.h>

#include "output/backlight.h"
#include "output/choice.h"
#include "output/fbdev.h"
#include "scratch.h"

enum { PREFERRED = 1, INTERLACED = 2, FROM_BOOT_LINE = 4 };
enum { MOST_MODES = 7 };

struct described_mode {
	int width, height, hertz, traits;
};

struct monitor {
	drmModeModeInfo modes[MOST_MODES];
	drmModeConnector drm;
};

static const struct described_mode tv_4k[MOST_MODES] = {
	{ 3840, 2160, 30, PREFERRED },  { 1920, 1080, 60, 0 }, { 1920, 1080, 50, 0 },
	{ 1920, 1080, 60, INTERLACED }, { 1280, 720, 60, 0 },
};
static const struct described_mode stock[MOST_MODES] = { { 1024, 768, 60, 0 },
							 { 800, 600, 60, 0 } };
static const struct described_mode touch_panel[MOST_MODES] = { { 800, 480, 60, PREFERRED } };
static const struct described_mode pal[MOST_MODES] = { { 720, 576, 50, INTERLACED | PREFERRED } };
static const struct described_mode none[MOST_MODES];

static drmModeModeInfo mode_of(struct described_mode mode)
{
	bool interlaced = mode.traits & INTERLACED;
	return (drmModeModeInfo){
		.hdisplay = (uint16_t)mode.width,
		.vdisplay = (uint16_t)mode.height,
		.htotal = 5000,
		.vtotal = 2400,
		.clock = 5 * 2400 * mode.hertz / (interlaced ? 2 : 1),
		.flags = interlaced ? DRM_MODE_FLAG_INTERLACE : 0,
		.type = (mode.traits & PREFERRED ? DRM_MODE_TYPE_PREFERRED : 0) |
			(mode.traits & FROM_BOOT_LINE ? DRM_MODE_TYPE_USERDEF : 0),
	};
}

/* NULL is an empty port. What it points to lasts for the next thirty calls. */
static struct connector port(const char *name, const struct described_mode *modes)
{
	static struct monitor monitors[32];
	static unsigned made;
	struct monitor *monitor = &monitors[made++ % COUNT_OF(monitors)];
	int count = 0;
	for (; modes && count < MOST_MODES && modes[count].width; count++)
		monitor->modes[count] = mode_of(modes[count]);
	monitor->drm = (drmModeConnector){ .connection = modes ? DRM_MODE_CONNECTED
							       : DRM_MODE_DISCONNECTED,
					   .count_modes = count,
					   .modes = monitor->modes };
	struct connector connector = { .drm = &monitor->drm, .has_edid = modes == tv_4k };
	snprintf(connector.name, sizeof connector.name, "%s", name);
	return connector;
}

static struct display_settings settings;

static struct output_request request_with(const char *key, const char *value)
{
	struct settings *all = settings_create((const struct section *[]){ &display_section, NULL },
					       (const struct section *[]){ NULL });
	assert_true(settings_set(all, "display", key, value, &(struct setting_problem){ "" }));
	settings = *(const struct display_settings *)settings_values(all, &display_section);
	settings_destroy(all);
	return (struct output_request){ &settings, .memory_mb = 3800 };
}

static struct output_request usual_request(void)
{
	return request_with("mode", "auto");
}

static struct mode_choice assert_mode(const struct described_mode *modes,
				      const struct output_request *request, const char *wanted)
{
	struct connector connector = port("HDMI-A-1", modes);
	struct mode_choice choice = mode_choose(&connector, request);
	assert_string_equal(choice.reason ? mode_text(&choice.mode).text : "none", wanted);
	return choice;
}

static const struct {
	const char *name;
	/* Part of the reason given for the choice. */
	const char *reason;
	/* The one to choose comes first. */
	struct described_mode modes[MOST_MODES];
} screens[] = {
	{ "1440p monitor",
	  "the screen's preferred mode",
	  { { 2560, 1440, 60, PREFERRED }, { 1920, 1080, 60, 0 } } },
	{ "European TV",
	  "the screen's preferred mode",
	  { { 1920, 1080, 50, PREFERRED }, { 1920, 1080, 60, 0 } } },
	{ "4K TV",
	  "too large",
	  { { 1920, 1080, 60, 0 },
	    { 3840, 2160, 30, PREFERRED },
	    { 2560, 1440, 60, 0 },
	    { 1920, 1080, 120, 0 },
	    { 1920, 1080, 50, 0 },
	    { 1920, 1080, 60, INTERLACED } } },
	{ "TV of 1080i",
	  "interlaced",
	  { { 1280, 720, 60, 0 },
	    { 1920, 1080, 60, INTERLACED | PREFERRED },
	    { 1920, 1080, 24, 0 },
	    { 720, 480, 60, 0 } } },
	{ "video= on the boot line",
	  "command line",
	  { { 1280, 720, 60, FROM_BOOT_LINE }, { 1920, 1080, 60, PREFERRED } } },
	{ "no EDID", "prefers no mode", { { 1024, 768, 60, 0 }, { 800, 600, 60, 0 } } },
	{ "4K panel", "the screen's preferred mode", { { 3840, 2160, 60, PREFERRED } } },
	{ "composite", "preferred", { { 720, 576, 50, INTERLACED | PREFERRED } } },
	{ "beyond drawing", "too large", { { 640, 480, 60, 0 }, { 10240, 4320, 60, PREFERRED } } },
};

TEST(each_screen_gets_its_best_mode_in_any_order)
{
	struct output_request request = usual_request();
	for (int i = 0; i < COUNT_OF(screens); i++) {
		struct connector connector = port("HDMI-A-1", screens[i].modes);
		drmModeModeInfo *modes = connector.drm->modes, wanted = modes[0];
		int count = connector.drm->count_modes;
		for (int shift = 0; shift < count; shift++) {
			for (int j = 0; j < count; j++)
				modes[(j + shift) % count] = mode_of(screens[i].modes[j]);
			struct mode_choice choice = mode_choose(&connector, &request);
			if (!modes_match(&choice.mode, &wanted) ||
			    !strstr(choice.reason, screens[i].reason))
				fail_msg("%s, shifted by %d: %s", screens[i].name, shift,
					 choice.reason);
		}
	}
}

TEST(stills_get_4k_on_a_board_with_the_memory)
{
	struct output_request request = usual_request();
	request.stills = true;
	assert_mode(tv_4k, &request, "3840x2160 at 30.00 Hz");
	request.memory_mb = 430;
	assert_mode(tv_4k, &request, "1920x1080 at 60.00 Hz");
}

TEST(senseless_modes_are_never_chosen)
{
	struct output_request request = usual_request();
	drmModeModeInfo modes[] = {
		{ .hdisplay = 640, .vdisplay = 480, .clock = 25175 },
		{ .hdisplay = 640, .vdisplay = 480, .htotal = 800, .vtotal = 525 },
		{ .hdisplay = 640, .vdisplay = 480, .htotal = 1, .vtotal = 1, .clock = UINT32_MAX },
		mode_of((struct described_mode){ 8, 8, 60, PREFERRED }),
		mode_of((struct described_mode){ 65535, 65535, 60, 0 }),
	};
	drmModeConnector drm = { .count_modes = COUNT_OF(modes), .modes = modes };
	assert_null(mode_choose(&(struct connector){ "DP-1", .drm = &drm }, &request).reason);
}

TEST(rates_come_from_the_timings)
{
	drmModeModeInfo mode = { .clock = 148352, .htotal = 2200, .vtotal = 1125 };
	assert_int_equal(mode_millihz(&mode), 59940);
	mode.clock = 74250;
	mode.flags = DRM_MODE_FLAG_INTERLACE;
	assert_int_equal(mode_millihz(&mode), 60000);
	mode.flags = DRM_MODE_FLAG_DBLSCAN;
	assert_int_equal(mode_millihz(&mode), 15000);
}

TEST(a_forced_mode_is_the_screens_own_or_else_made)
{
	static const struct {
		const char *typed, *mode;
		int clock, htotal, vtotal;
	} cases[] = {
		{ "3840x2160", "3840x2160 at 30.00 Hz", 360000, 5000, 2400 },
		{ "1920x1080", "1920x1080 at 60.00 Hz", 720000, 5000, 2400 },
		{ "1920X1080p @ 50 Hz", "1920x1080 at 50.00 Hz", 600000, 5000, 2400 },
		{ "1920x1080i@59.94", "1920x1080i at 60.00 Hz", 360000, 5000, 2400 },
		/* The totals and clocks of CTA-861, and of CVT with reduced blanking. */
		{ "1280x720@50", "1280x720 at 50.00 Hz", 74250, 1980, 750 },
		{ "1920x1080i@50", "1920x1080i at 50.00 Hz", 74250, 2640, 1125 },
		{ "3840x2160@60", "3840x2160 at 60.00 Hz", 594000, 4400, 2250 },
		{ "1920x1200", "1920x1200 at 60.00 Hz", 154128, 2080, 1235 },
		{ "640x480i", "1920x1080 at 60.00 Hz", 720000, 5000, 2400 },
	};
	for (int i = 0; i < COUNT_OF(cases); i++) {
		struct output_request request = request_with("mode", cases[i].typed);
		drmModeModeInfo mode = assert_mode(tv_4k, &request, cases[i].mode).mode;
		assert_int_equal(mode.clock, cases[i].clock);
		assert_int_equal(mode.htotal, cases[i].htotal);
		assert_int_equal(mode.vtotal, cases[i].vtotal);
	}
}

TEST(each_refusal_steps_down_until_nothing_is_left)
{
	static const char *const steps[] = { "1366x768 at 60.00 Hz", "3840x2160 at 30.00 Hz",
					     "1920x1080 at 60.00 Hz", "1280x720 at 60.00 Hz",
					     "none" };
	struct output_request request = request_with("mode", "1366x768");
	request.stills = true;
	for (int i = 0; i < COUNT_OF(steps); i++) {
		struct mode_choice choice = assert_mode(tv_4k, &request, steps[i]);
		mode_rule_out(&choice, &request.history);
	}
}

TEST(a_waking_tv_keeps_its_last_good_mode_and_is_asked_again)
{
	struct output_request request = usual_request();
	assert_true(assert_mode(stock, &request, "1024x768 at 60.00 Hz").provisional);
	assert_mode(none, &request, "none");
	request.history = (struct output_history){ "HDMI-A-1", .mode = mode_of(tv_4k[2]) };
	assert_true(assert_mode(stock, &request, "1920x1080 at 50.00 Hz").provisional);
	assert_true(assert_mode(none, &request, "1920x1080 at 50.00 Hz").provisional);
	assert_false(assert_mode(tv_4k, &request, "1920x1080 at 60.00 Hz").provisional);
	assert_false(assert_mode(touch_panel, &request, "800x480 at 60.00 Hz").provisional);
	strcpy(request.history.connector, "HDMI-A-2");
	assert_mode(stock, &request, "1024x768 at 60.00 Hz");
}

static struct survey survey;

static struct card *add_card(enum card_state card_state, struct connector first,
			     struct connector second)
{
	struct card *card = &survey.cards[survey.card_count];
	*card = (struct card){ .state = card_state,
			       .open_errno = EACCES,
			       .connector_count = card_state < CARD_UNOPENED ? 2 : 0,
			       .connectors = { first, second } };
	snprintf(card->path, sizeof card->path, "/dev/dri/card%d", survey.card_count++);
	return card;
}

static struct card *add_hdmi_card(enum card_state card_state, const struct described_mode *first,
				  const struct described_mode *second)
{
	return add_card(card_state, port("HDMI-A-1", first), port("HDMI-A-2", second));
}

/* The device and connector, or else the problem. */
static void assert_choice(const struct output_request *request, const char *words)
{
	struct screen_choice choice;
	struct output_problem problem;
	if (screen_choose(&survey, request, &choice, &problem))
		snprintf(problem.text, sizeof problem.text, "%s %s",
			 choice.fbdev ? choice.fbdev->path : choice.card->path,
			 choice.fbdev ? "" : choice.connector->name);
	if (!strstr(problem.text, words))
		fail_msg("\"%s\" lacks \"%s\"", problem.text, words);
}

TEST(the_best_connected_screen_is_used_and_the_cable_is_followed)
{
	struct output_request request = usual_request();
	survey = (struct survey){ 0 };
	add_hdmi_card(CARD_WITHOUT_KMS, NULL, NULL);
	add_hdmi_card(CARD_HELD, tv_4k, NULL);
	struct card *panels = add_card(CARD_FREE, port("Composite-1", pal), port("DSI-1", NULL));
	struct card *hdmi = add_hdmi_card(CARD_FREE, NULL, NULL);
	panels->connectors[0].drm->connection = DRM_MODE_UNKNOWNCONNECTION;
	assert_choice(&request, "card2 Composite-1");
	hdmi->connectors[0] = port("HDMI-A-1", stock);
	assert_choice(&request, "card3 HDMI-A-1");
	panels->connectors[1] = port("DSI-1", touch_panel);
	assert_choice(&request, "card2 DSI-1");
	hdmi->connectors[1] = port("HDMI-A-2", tv_4k);
	assert_choice(&request, "card3 HDMI-A-2");

	request.history = (struct output_history){ "HDMI-A-2", .mode = mode_of(tv_4k[1]) };
	hdmi->connectors[0] = port("HDMI-A-1", tv_4k);
	assert_choice(&request, "card3 HDMI-A-2");
	hdmi->connectors[1] = port("HDMI-A-2", none);
	assert_choice(&request, "card3 HDMI-A-2");
	hdmi->connectors[1] = port("HDMI-A-2", NULL);
	assert_choice(&request, "card3 HDMI-A-1");
	hdmi->connectors[0].non_desktop = true;
	assert_choice(&request, "card2 DSI-1");
}

TEST(a_named_screen_comes_first_while_it_is_connected)
{
	static const char *const cases[][2] = {
		{ "dsi-1", "card1 DSI-1" },           { "card1-HDMI-A-1", "card1 HDMI-A-1" },
		{ "HDMI-A-2", "card0 HDMI-A-1" },     { "/dev/fb0", "/dev/fb0" },
		{ "DP-1", "card2: another program" },
	};
	survey = (struct survey){ .fbdev_count = 1, .fbdevs = { { "/dev/fb0", true } } };
	add_hdmi_card(CARD_FREE, tv_4k, NULL);
	add_card(CARD_FREE, port("HDMI-A-1", stock), port("DSI-1", touch_panel));
	add_card(CARD_HELD, port("DP-1", tv_4k), port("DP-2", NULL));
	for (int i = 0; i < COUNT_OF(cases); i++) {
		struct output_request request = request_with("connector", cases[i][0]);
		assert_choice(&request, cases[i][1]);
	}
}

TEST(a_plain_framebuffer_serves_until_a_card_has_a_screen)
{
	struct output_request request = usual_request();
	survey = (struct survey){ .fbdev_count = 2,
				  .fbdevs = { { "/dev/fb0", true }, { "/dev/fb1", false } } };
	assert_choice(&request, "/dev/fb0");
	struct card *card = add_hdmi_card(CARD_FREE, NULL, NULL);
	assert_choice(&request, "/dev/fb1");
	card->connectors[0] = port("HDMI-A-1", stock);
	assert_choice(&request, "card0 HDMI-A-1");
	card->state = CARD_HELD;
	assert_choice(&request, "another program");
}

TEST(only_another_mode_or_port_or_a_bad_link_calls_for_a_modeset)
{
	struct output_request request = usual_request();
	struct screen_choice choice;
	drmModeModeInfo lit = mode_of(tv_4k[1]), other = mode_of(tv_4k[2]);
	survey = (struct survey){ 0 };
	struct card *card = add_hdmi_card(CARD_FREE, tv_4k, NULL);
	assert_true(screen_choose(&survey, &request, &choice, &(struct output_problem){ 0 }));
	assert_true(choice_keeps(&choice, card->path, "HDMI-A-1", &lit));
	assert_false(choice_keeps(&choice, card->path, "HDMI-A-1", &other));
	assert_false(choice_keeps(&choice, card->path, "HDMI-A-2", &lit));
	assert_false(choice_keeps(&choice, "/dev/dri/card1", "HDMI-A-1", &lit));
	card->connectors[0].link_is_bad = true;
	assert_false(choice_keeps(&choice, card->path, "HDMI-A-1", &lit));
}

TEST(each_obstacle_is_named)
{
	static const struct {
		enum card_state state;
		const struct described_mode *modes;
		const char *words;
	} cases[] = {
		{ CARD_WITHOUT_KMS, NULL, "dtoverlay" },
		{ CARD_FREE, NULL, "no screen is connected" },
		{ CARD_HELD, NULL, "another program" },
		{ CARD_UNOPENED, NULL, "group video" },
		{ CARD_FREE, none, "HDMI-A-2 offers no usable mode" },
		{ CARD_HELD, tv_4k, "plymouth quit" },
	};
	struct output_request request = usual_request();
	for (int i = 0; i < COUNT_OF(cases); i++) {
		struct screen_choice choice;
		struct output_problem problem;
		survey = (struct survey){ 0 };
		add_hdmi_card(cases[i].state, NULL, cases[i].modes);
		add_hdmi_card(CARD_WITHOUT_KMS, NULL, NULL);
		assert_false(screen_choose(&survey, &request, &choice, &problem));
		assert_non_null(strstr(problem.text, cases[i].words));
		assert_int_equal(problem.held, cases[i].state == CARD_HELD);
	}
}

static void assert_margins(const char *typed, enum rotation rotation, struct rect wanted)
{
	request_with("margins", typed);
	struct rect area = margins_leave(&settings.margins, (struct size){ 1000, 600 }, rotation);
	assert_memory_equal(&area, &wanted, sizeof area);
}

TEST(margins_belong_to_the_upright_picture)
{
	assert_margins("0", ROTATE_0, (struct rect){ 0, 0, 1000, 600 });
	assert_margins("2.5%", ROTATE_0, (struct rect){ 25, 15, 975, 585 });
	assert_margins("10px, 3%", ROTATE_0, (struct rect){ 30, 10, 970, 590 });
	assert_margins("1 2 3 4", ROTATE_0, (struct rect){ 4, 1, 998, 597 });
	assert_margins("1 2 3 4", ROTATE_90, (struct rect){ 3, 4, 999, 598 });
	assert_margins("500", ROTATE_0, (struct rect){ 250, 150, 750, 450 });
}

TEST(the_owners_turn_adds_to_the_panels_own)
{
	struct output_request request = request_with("rotate", "180");
	struct output output = { .request = &request,
				 .size = { 720, 1280 },
				 .orientation = ROTATE_270 };
	assert_int_equal(output_view(&output).rotation, ROTATE_90);
	assert_int_equal(output_view(&output).picture.width, 1280);
}

static enum pixel_format format_of(unsigned bits, unsigned red, unsigned green, unsigned blue,
				   unsigned green_bits)
{
	unsigned outer = bits == 16 ? 5 : 8;
	return fbdev_format(&(struct fb_var_screeninfo){ .bits_per_pixel = bits,
							 .red = { red, outer, 0 },
							 .green = { green, green_bits, 0 },
							 .blue = { blue, outer, 0 } });
}

TEST(a_framebuffers_format_is_read_from_its_bit_fields)
{
	assert_int_equal(format_of(16, 11, 5, 0, 6), FORMAT_RGB565);
	assert_int_equal(format_of(24, 16, 8, 0, 8), FORMAT_RGB888);
	assert_int_equal(format_of(32, 0, 8, 16, 8), FORMAT_XBGR8888);
	assert_int_equal(format_of(16, 10, 5, 0, 5), FORMAT_COUNT);
	assert_int_equal(format_of(8, 0, 0, 0, 8), FORMAT_COUNT);
}

static void add_backlight(const char *folder, const char *type_path, const char *type)
{
	assert_int_equal(mkdir(folder, 0700), 0);
	scratch_write(type_path, type);
}

TEST(the_backlight_is_the_panels_own_or_else_the_firmwares)
{
	struct output panel = { .connector_name = "DSI-2", .built_in = true };
	assert_string_equal(backlight_find("*", &panel).text, "");
	add_backlight("a", "a/type", "raw\n");
	scratch_write("a/display_name", "DSI-1\n");
	assert_string_equal(backlight_find("*", &panel).text, "a");
	add_backlight("b", "b/type", "platform\n");
	assert_string_equal(backlight_find("*", &panel).text, "b");
	add_backlight("c", "c/type", "firmware\n");
	assert_string_equal(backlight_find("*", &panel).text, "c");
	add_backlight("d", "d/type", "raw\n");
	scratch_write("d/display_name", "DSI-2\n");
	assert_string_equal(backlight_find("*", &panel).text, "d");
	panel.built_in = false;
	assert_string_equal(backlight_find("*", &panel).text, "");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_screen_gets_its_best_mode_in_any_order),
		cmocka_unit_test(stills_get_4k_on_a_board_with_the_memory),
		cmocka_unit_test(senseless_modes_are_never_chosen),
		cmocka_unit_test(rates_come_from_the_timings),
		cmocka_unit_test(a_forced_mode_is_the_screens_own_or_else_made),
		cmocka_unit_test(each_refusal_steps_down_until_nothing_is_left),
		cmocka_unit_test(a_waking_tv_keeps_its_last_good_mode_and_is_asked_again),
		cmocka_unit_test(the_best_connected_screen_is_used_and_the_cable_is_followed),
		cmocka_unit_test(a_named_screen_comes_first_while_it_is_connected),
		cmocka_unit_test(a_plain_framebuffer_serves_until_a_card_has_a_screen),
		cmocka_unit_test(only_another_mode_or_port_or_a_bad_link_calls_for_a_modeset),
		cmocka_unit_test(each_obstacle_is_named),
		cmocka_unit_test(margins_belong_to_the_upright_picture),
		cmocka_unit_test(the_owners_turn_adds_to_the_panels_own),
		cmocka_unit_test(a_framebuffers_format_is_read_from_its_bit_fields),
		SCRATCH_TEST(the_backlight_is_the_panels_own_or_else_the_firmwares),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

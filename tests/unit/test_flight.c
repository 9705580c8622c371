/* Flight: its land, its orb, its hours and its levels of quality. */
#include "base/random.h"
#include "canvas.h"
#include "draw/palette.h"
#include "scenes/flight/flight.h"
#include "scenes/flight/hour.h"
#include "scenes/flight/land.h"
#include "scenes/flight/orb.h"
#include "scenes/flight/outlook.h"
#include "stage.h"
#include "testing.h"

static struct land *land_for(uint32_t seed)
{
	struct land *land = calloc(1, sizeof *land);
	assert_non_null(land);
	land_init(land, seed);
	return land;
}

TEST(the_twelve_tiles_differ_and_have_large_irregular_facets)
{
	struct land *land = land_for(1);
	const struct mesh *meshes[12];
	assert_int_equal(TILE_COLUMNS * TILES_PER_COLUMN, COUNT_OF(meshes));
	for (int i = 0; i < COUNT_OF(meshes); i++) {
		const struct mesh *mesh = meshes[i] =
			&land->tiles[i % TILE_COLUMNS][i / TILE_COLUMNS].mesh;
		for (int other = 0; other < i; other++)
			assert_memory_not_equal(mesh->vertices, meshes[other]->vertices,
						sizeof mesh->vertices);
		int total = 0, least = INT32_MAX, most = 0;
		for (int facet = 0; facet < mesh->triangle_count; facet++) {
			const uint8_t *corners = mesh->triangles[facet];
			struct sample a = mesh->vertices[corners[0]],
				      b = mesh->vertices[corners[1]],
				      c = mesh->vertices[corners[2]];
			int twice_area = (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
			total += twice_area;
			least = min_int(least, twice_area);
			most = max_int(most, twice_area);
		}
		assert_int_equal(total, 2 * TILE_WIDTH * TILE_LENGTH);
		assert_between(least, 1, most / 4.0);
		assert_between(mesh->triangle_count, 50, 360);
	}
	free(land);
}

static bool has_open_edge(const struct row *row, struct vector from, struct vector to)
{
	for (const struct facet *facet = row->facets; facet < row->facets + row->facet_count;
	     facet++)
		for (int i = 0; i < 3; i++)
			if (facet->neighbours[i] == NO_NEIGHBOUR &&
			    !memcmp(&row->vertices[facet->corners[i]].place, &from, sizeof from) &&
			    !memcmp(&row->vertices[facet->corners[(i + 1) % 3]].place, &to,
				    sizeof to))
				return true;
	return false;
}

/* An edge with no facet across it in its own row meets the next row, or lies under water. */
static void expect_joined(const struct row *row, const struct row *next)
{
	int joins = 0;
	for (int edge = 0; edge < 3 * row->facet_count; edge++) {
		const struct facet *facet = &row->facets[edge / 3];
		struct vector from = row->vertices[facet->corners[edge % 3]].place;
		struct vector to = row->vertices[facet->corners[(edge + 1) % 3]].place;
		if (facet->neighbours[edge % 3] != NO_NEIGHBOUR || (!from.z && !to.z))
			continue;
		if (from.z == ROW_LENGTH && to.z == ROW_LENGTH) {
			from.z = to.z = 0;
			assert_true(has_open_edge(next, to, from));
			joins += from.x - to.x;
		} else {
			assert_true(from.y < 0 && to.y < 0);
		}
	}
	assert_int_equal(joins, TILE_COLUMNS * TILE_WIDTH * METRE);
}

TEST(tiles_join_without_seams_even_when_raised_and_after_years)
{
	for (uint32_t seed = 0; seed < 3; seed++) {
		struct land *land = land_for(seed);
		struct random random = { seed };
		for (int64_t distance = ROW_LINGER; distance < (int64_t)1 << 44; distance *= 5) {
			land_travel_to(land, distance);
			for (int i = 0; i < 60; i++) {
				int x = random_between(&random, -1500 * METRE, 1500 * METRE);
				land_raise(land,
					   (struct vector){ x, 0,
							    random_below(&random, 2 * ROW_LENGTH) },
					   RISE_TIME / 3);
			}
			for (int i = 0; i + 1 < LAND_ROWS; i++)
				expect_joined(land_row(land, i), land_row(land, i + 1));
		}
		free(land);
	}
}

TEST(mountains_ease_up_only_near_the_orb)
{
	struct land *land = land_for(4), *before = land_for(4);
	const struct vector orb = { route_x(4, 700 * METRE) + 90 * METRE, ORB_HEIGHT, 600 * METRE };
	int highest_rise = 0;
	for (int64_t now_us = 0; now_us < RISE_TIME; now_us += FRAME) {
		memcpy(before->rows, land->rows, sizeof land->rows);
		assert_true(land_raise(land, orb, FRAME));
		for (int index = 0; index < LAND_ROWS; index++) {
			const struct row *row = land_row(land, index);
			for (int i = 0; i < row->vertex_count; i++) {
				const struct land_vertex *vertex = &row->vertices[i];
				int step = vertex->place.y -
					   land_row(before, index)->vertices[i].place.y;
				double away = hypot(vertex->place.x - orb.x,
						    vertex->place.z + row_start(land, row) - orb.z);
				int rise = away < BRUSH_RADIUS ? vertex->raised - vertex->rest : 0;
				bool at_an_end = now_us == 0 || now_us + FRAME >= RISE_TIME;
				assert_between(step, 0, rise / (at_an_end ? 500.0 : 30.0));
				if (now_us + FRAME >= RISE_TIME)
					assert_int_equal(vertex->place.y, vertex->rest + rise);
				highest_rise = max_int(highest_rise, rise);
			}
		}
	}
	assert_between(highest_rise, 40 * METRE, 250 * METRE);
	assert_false(land_raise(land, orb, FRAME));
	free(land);
	free(before);
}

TEST(the_orb_lies_on_its_plane_along_the_pointers_ray)
{
	struct camera camera = route_lens((struct size){ 1920, 1080 });
	route_place(&camera, 3, 5000 * METRE);
	struct random random = { 5 };
	for (int i = 0; i < 2000; i++) {
		struct point position = { random_below(&random, POSITION_MAX + 1), i * 32 };
		struct orb orb;
		orb_init(&orb, position);
		struct vector place = orb_place(&orb, &camera);
		struct point at_q4 = camera_project_q4(&camera, place);
		assert_near(at_q4.x / 16.0, position.x / 65536.0 * 1920, 0.25);
		assert_near(at_q4.y / 16.0, position.y / 65536.0 * 1080, 0.25);
		assert_between(place.z, CAMERA_NEAR, ORB_FARTHEST);
		if (place.z < ORB_FARTHEST)
			assert_near(place.y, ORB_HEIGHT, 2);
	}
}

/* The middle of the whitest pixels, as fractions of the picture. At night they are the orb's. */
static void expect_orb_at(struct stage *stage, double x, double y, bool wanted)
{
	const struct buffer *frame = stage_draw(stage);
	struct size picture = stage->view.picture;
	double sum_x = 0, sum_y = 0, count = 0;
	for (int i = 0; i < frame->size.width * frame->size.height; i++) {
		struct point at = { i % frame->size.width, i / frame->size.width };
		if ((pixel_at(frame, at.x, at.y) & 0xfffcf0) != 0xfffcf0)
			continue;
		at = view_to_picture(&stage->view, at);
		sum_x += at.x + 0.5;
		sum_y += at.y + 0.5;
		count++;
	}
	assert_between(count, 4, 500);
	double miss = hypot(sum_x / count - x * picture.width, sum_y / count - y * picture.height);
	assert_between(miss, wanted ? 0 : 20, wanted ? 1 : 1000);
}

TEST(the_orb_is_drawn_under_the_pointer_or_finger_and_then_wanders_off)
{
	for (int i = 0; i < 4; i++) {
		struct stage stage;
		stage_init(&stage, (struct stage_setup){ "flight",
							 { 480, 270 },
							 (enum rotation)i,
							 .settings = "flight.light=night" });
		stage_send(&stage, event_at(EVENT_POINTER, 0.8, 0.2));
		stage_play(&stage, SECOND);
		expect_orb_at(&stage, 0.8, 0.2, true);
		stage_send(&stage, event_at(EVENT_TOUCH_DOWN, 0.6, 0.7));
		stage_send(&stage, event_at(EVENT_TOUCH_MOVE, 0.15, 0.9));
		stage_play(&stage, 8 * SECOND);
		expect_orb_at(&stage, 0.15, 0.9, true);
		stage_send(&stage, event_at(EVENT_TOUCH_UP, 0, 0));
		stage_play(&stage, 8 * SECOND);
		expect_orb_at(&stage, 0.15, 0.9, false);
		stage_finish(&stage);
	}
}

TEST(with_reduced_motion_the_orb_jumps_and_the_picture_rests_again)
{
	struct stage stage;
	stage_init(&stage,
		   (struct stage_setup){ "flight",
					 { 320, 240 },
					 .settings = "flight.light=night\nshow.motion=reduced" });
	stage_play(&stage, FRAME);
	stage_send(&stage, event_at(EVENT_POINTER, 0.3, 0.8));
	assert_true(stage_play(&stage, FRAME));
	expect_orb_at(&stage, 0.3, 0.8, true);
	assert_false(stage_play(&stage, SECOND));
	stage_finish(&stage);
}

/* The scene by itself, so that a test can choose what its bands start as. */
struct glide {
	struct settings *settings;
	struct canvas canvas;
	void *scene;
};

static void glide_init(struct glide *glide, struct size picture, enum rotation rotation,
		       const char *settings)
{
	struct palette palette;
	canvas_init(&glide->canvas, picture, rotation);
	glide->settings = settings_with(settings);
	glide->scene = scene_flight.create(
		&(struct scene_setup){ glide->canvas.view, &themes[THEME_DARK], glide->settings,
				       .seed = rotation, .isa = isa_best() },
		&palette);
	assert_non_null(glide->scene);
}

static void glide_finish(struct glide *glide)
{
	scene_flight.destroy(glide->scene);
	settings_destroy(glide->settings);
	canvas_finish(&glide->canvas);
}

static void glide_on(struct glide *glide, int64_t time_us)
{
	for (; time_us > 0; time_us -= SCENE_LONGEST_STEP)
		scene_flight.step(glide->scene, sooner(time_us, SCENE_LONGEST_STEP));
	scene_flight.prepare(glide->scene);
	CANVAS_DRAW(&glide->canvas, scene_flight.draw, glide->scene);
}

/* The pixels, from a height in percent down, in which a channel differs by over `tolerance`. */
static int count_unlike(const struct glide *a, const struct glide *b, int from, int to,
			int tolerance)
{
	struct size picture = a->canvas.view.picture;
	int count = 0;
	for (int y = picture.height * from / 100; y < picture.height * to / 100; y++) {
		for (int x = 0; x < picture.width; x++) {
			uint32_t first = canvas_colour(&a->canvas, x, y);
			uint32_t second = canvas_colour(&b->canvas, x, y);
			int most = 0;
			for (int i = 0; first != second && i < 3; i++)
				most = max_int(most, abs(colour_channel(first, i) -
							 colour_channel(second, i)));
			count += most > tolerance;
		}
	}
	return count;
}

/* What is skipped as hidden, in the picture or in the mirror, must really be so. */
TEST(no_pixel_is_left_over_from_an_earlier_frame)
{
	static const struct size pictures[] = {
		{ 480, 270 }, { 270, 480 }, { 640, 180 }, { 320, 240 }
	};
	for (int i = 0; i < COUNT_OF(pictures); i++) {
		struct glide glides[2];
		for (int twin = 0; twin < 2; twin++)
			glide_init(&glides[twin], pictures[i], (enum rotation)i,
				   "flight.cycle=40s\nflight.speed=400%");
		for (int frame = 0; frame < 20; frame++) {
			canvas_fill(&glides[0].canvas, 0);
			glide_on(&glides[0], 4 * SECOND);
			glide_on(&glides[1], 2 * SECOND);
			canvas_fill(&glides[1].canvas, 0xffffff);
			glide_on(&glides[1], 2 * SECOND);
			assert_int_equal(count_unlike(&glides[0], &glides[1], 0, 100, 0), 0);
		}
		glide_finish(&glides[0]);
		glide_finish(&glides[1]);
	}
}

TEST(nothing_pops_when_a_row_is_recycled)
{
	const int64_t row_us = TILE_LENGTH * SECOND / FLIGHT_METRES_A_SECOND;
	struct glide before, after;
	glide_init(&before, (struct size){ 640, 180 }, ROTATE_0, "flight.light=day");
	glide_init(&after, (struct size){ 640, 180 }, ROTATE_0, "flight.light=day");
	for (int row = 0; row < 8; row++) {
		glide_on(&before, row_us - (row ? 0 : MILLISECOND));
		glide_on(&after, row_us + (row ? 0 : MILLISECOND));
		assert_between(count_unlike(&before, &after, 0, 100, 24), 0, 40);
	}
	glide_finish(&before);
	glide_finish(&after);
}

static void set_quality(struct glide *glide, int quality)
{
	scene_flight.event(glide->scene, &(struct event){ EVENT_QUALITY, .amount = quality });
}

TEST(quality_takes_depth_of_field_and_then_reflection_gradually_and_gives_them_back)
{
	enum { FULL, SHARP, GOVERNED, GLIDES };
	struct glide glides[GLIDES];
	for (int i = 0; i < GLIDES; i++)
		glide_init(&glides[i], (struct size){ 640, 360 }, ROTATE_0,
			   i == SHARP ? "flight.blur=no" : "");
	const struct {
		int quality;
		int64_t time_us;
		int like, from, to, tolerance;
		bool same;
	} stages[] = {
		{ QUALITY_FULL - 1, FRAME, FULL, 0, 100, 6, true },
		{ QUALITY_FULL - 1, 2 * SECOND, SHARP, 0, 100, 0, true },
		{ QUALITY_FULL - 1, FRAME, FULL, 0, 56, 6, false },
		{ QUALITY_FULL - 2, FRAME, SHARP, 0, 100, 6, true },
		{ QUALITY_FULL - 2, 2 * SECOND, SHARP, 0, 56, 0, true },
		{ QUALITY_FULL - 2, FRAME, SHARP, 56, 100, 6, false },
		{ 0, 15 * SECOND, SHARP, 0, 56, 6, false },
		{ QUALITY_FULL, 15 * SECOND, FULL, 0, 100, 0, true },
	};
	for (int stage = 0; stage < COUNT_OF(stages); stage++) {
		set_quality(&glides[GOVERNED], stages[stage].quality);
		for (int i = 0; i < GLIDES; i++)
			glide_on(&glides[i], stages[stage].time_us);
		int unlike =
			count_unlike(&glides[GOVERNED], &glides[stages[stage].like],
				     stages[stage].from, stages[stage].to, stages[stage].tolerance);
		if (stages[stage].same ? unlike > 0 : unlike < 100)
			fail_msg("stage %d: %d pixels differ", stage, unlike);
	}
	for (int i = 0; i < GLIDES; i++)
		glide_finish(&glides[i]);
}

TEST(a_cycle_blends_smoothly_through_all_three_palettes)
{
	const struct theme *theme = &themes[THEME_DARK];
	struct hour hour;
	hour_init(&hour, HOUR_CYCLE, 40 * SECOND, theme);
	uint32_t colours[OUTDOOR_TOKENS], before[OUTDOOR_TOKENS];
	hour_colours(&hour, theme, before);
	int64_t held_us[DAYLIGHT_COUNT] = { 0 };
	for (int64_t now_us = 0; now_us < 40 * SECOND; now_us += FRAME) {
		hour_step(&hour, FRAME, false);
		hour_colours(&hour, theme, colours);
		for (int i = 0; i < 3 * OUTDOOR_TOKENS; i++)
			assert_near(colour_channel(colours[i / 3], i % 3),
				    colour_channel(before[i / 3], i % 3), 4);
		for (int i = 0; i < DAYLIGHT_COUNT; i++)
			held_us[i] +=
				memcmp(colours, daylight_palettes[i], sizeof colours) ? 0 : FRAME;
		memcpy(before, colours, sizeof before);
	}
	for (int i = 0; i < DAYLIGHT_COUNT; i++)
		assert_between(held_us[i], 6 * SECOND, 10 * SECOND);
}

TEST(the_light_follows_the_local_time)
{
	static const int hours[][2] = { { 2, DARKNESS_NIGHT },
					{ 6, DARKNESS_DUSK },
					{ 12, 0 },
					{ 19, DARKNESS_DUSK },
					{ 23, DARKNESS_NIGHT } };
	for (int i = 0; i < COUNT_OF(hours); i++) {
		struct hour hour;
		hour_init(&hour, HOUR_CLOCK, 4 * MINUTE, &themes[THEME_DARK]);
		hour_set_clock(&hour, hours[i][0] * 3600);
		hour_step(&hour, FRAME, false);
		assert_int_equal(hour.darkness_q16, hours[i][1]);
		hour_set_clock(&hour, (hours[i][0] + 12) % 24 * 3600);
		hour_step(&hour, FRAME, false);
		assert_near(hour.darkness_q16, hours[i][1], ONE_Q16 / 100.0);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_twelve_tiles_differ_and_have_large_irregular_facets),
		cmocka_unit_test(tiles_join_without_seams_even_when_raised_and_after_years),
		cmocka_unit_test(mountains_ease_up_only_near_the_orb),
		cmocka_unit_test(the_orb_lies_on_its_plane_along_the_pointers_ray),
		cmocka_unit_test(the_orb_is_drawn_under_the_pointer_or_finger_and_then_wanders_off),
		cmocka_unit_test(with_reduced_motion_the_orb_jumps_and_the_picture_rests_again),
		cmocka_unit_test(no_pixel_is_left_over_from_an_earlier_frame),
		cmocka_unit_test(nothing_pops_when_a_row_is_recycled),
		cmocka_unit_test(
			quality_takes_depth_of_field_and_then_reflection_gradually_and_gives_them_back),
		cmocka_unit_test(a_cycle_blends_smoothly_through_all_three_palettes),
		cmocka_unit_test(the_light_follows_the_local_time),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

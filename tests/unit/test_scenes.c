/* What must hold for every scene in the table. */
#include <linux/input-event-codes.h>

#include "base/random.h"
#include "stage.h"
#include "testing.h"

static const struct size odd_panel = { 203, 121 };

/* Anything at all, in any order: real devices lose and repeat events too. */
static struct event random_event(struct random *random)
{
	struct event event = { .type = (enum event_type)random_below(random, EVENT_CLOCK + 1) };
	bool anywhere = random_below(random, 2);
	event.position.x =
		anywhere ? clamp_int(random_between(random, -9999, 75000), 0, POSITION_MAX) : 47000;
	event.position.y =
		anywhere ? clamp_int(random_between(random, -9999, 75000), 0, POSITION_MAX) : 36000;
	event.finger = random_below(random, 2) * (MAX_FINGERS - 1);
	event.key = KEY_SPACE;
	event.amount = event.type == EVENT_QUALITY ? random_below(random, QUALITY_FULL + 1)
		       : event.type == EVENT_CLOCK ? random_below(random, 24 * 3600)
						   : random_between(random, -300, 300);
	return event;
}

static void mash(struct stage *stage, struct random *random)
{
	for (int events = random_below(random, 4); events; events--)
		stage_send(stage, random_event(random));
	stage_finish_jobs(stage);
	show_step(stage->show, random_below(random, 150 * MILLISECOND));
}

static void assert_same(const struct buffer *a, const struct buffer *b, const char *scene,
			int frame)
{
	int count = buffers_differ(a, b);
	if (count)
		fail_msg("%s, frame %d: %d pixels differ", scene, frame, count);
}

TEST(a_damaged_repaint_equals_a_full_one)
{
	FOR_EACH_SCENE (name) {
		for (enum rotation rotation = ROTATE_0; rotation <= ROTATE_90; rotation++) {
			struct stage stage;
			stage_init(&stage,
				   (struct stage_setup){ name, odd_panel, .rotation = rotation });
			struct random random = { rotation };
			for (int frame = 0; frame < 120; frame++) {
				mash(&stage, &random);
				const struct buffer *damaged = stage_draw(&stage);
				struct buffer full;
				test_buffer_init(&full, odd_panel);
				assert_int_equal(show_draw(stage.show, &full),
						 4 * odd_panel.width * odd_panel.height);
				assert_same(damaged, &full, name, frame);
				test_buffer_finish(&full);
			}
			stage_finish(&stage);
		}
	}
}

/* The second also draws only now and then, which must not change what it shows. */
static void assert_twins(struct stage_setup first, struct stage_setup second)
{
	struct stage a, b;
	stage_init(&a, first);
	stage_init(&b, second);
	struct random random_a = { 7 }, random_b = { 7 };
	for (int frame = 0; frame < 80; frame++) {
		mash(&a, &random_a);
		mash(&b, &random_b);
		const struct buffer *drawn = stage_draw(&a);
		if (frame % 8 == 7)
			assert_same(drawn, stage_draw(&b), first.scene, frame);
	}
	stage_finish(&a);
	stage_finish(&b);
}

TEST(instruction_sets_threads_and_skipped_frames_change_no_pixel)
{
	FOR_EACH_SCENE (name) {
		FOR_EACH_ISA (isa) {
			assert_twins(
				(struct stage_setup){ name, odd_panel, .rotation = ROTATE_270 },
				(struct stage_setup){ name, odd_panel, ROTATE_270, .isa = &isa,
						      .threads = 1 + (int)isa });
		}
	}
}

static int count_unlike_corner(const struct buffer *buffer)
{
	int count = 0;
	for (int y = 0; y < buffer->size.height; y++)
		for (int x = 0; x < buffer->size.width; x++)
			count += pixel_at(buffer, x, y) != pixel_at(buffer, 0, 0);
	return count;
}

TEST(the_first_frame_shows_something_before_any_job_ends)
{
	FOR_EACH_SCENE (name) {
		struct stage stage;
		stage_init(&stage, (struct stage_setup){ name, { 320, 240 }, .slow_jobs = true });
		assert_true(show_step(stage.show, 0));
		if (count_unlike_corner(stage_draw(&stage)) < 100)
			fail_msg("%s starts blank", name);
		stage_finish(&stage);
	}
}

TEST(reduced_motion_is_a_still_picture)
{
	FOR_EACH_SCENE (name) {
		struct stage stage;
		stage_init(&stage, (struct stage_setup){
					   name, { 320, 240 }, .settings = "show.motion=reduced" });
		stage_play(&stage, 2 * FRAME);
		const struct buffer *first = stage_draw(&stage);
		assert_between(count_unlike_corner(first), 500, 320 * 240);
		assert_false(stage_play(&stage, 30 * SECOND));
		assert_true(show_rest_us(stage.show) == NEVER);
		assert_same(first, stage_draw(&stage), name, 1);
		stage_finish(&stage);
	}
}

/* The mean green of a block of the upright picture. */
static double block_tone(const struct stage *stage, int left, int top, int side)
{
	double sum = 0;
	for (int y = top; y < top + side; y++) {
		for (int x = left; x < left + side; x++) {
			struct point at = view_to_panel(&stage->view, (struct point){ x, y });
			sum += pixel_at(&stage->buffers[stage->front], at.x, at.y) >> 8 & 255;
		}
	}
	return sum / side / side;
}

TEST(a_turned_panel_shows_the_same_picture)
{
	enum { WIDTH = 320, HEIGHT = 192, BLOCK = 16 };
	FOR_EACH_SCENE (name) {
		struct stage stages[4];
		for (enum rotation rotation = ROTATE_0; rotation <= ROTATE_270; rotation++) {
			struct size panel =
				view_make((struct size){ WIDTH, HEIGHT }, rotation).picture;
			stage_init(&stages[rotation],
				   (struct stage_setup){ name, panel, .rotation = rotation });
			stage_play(&stages[rotation], 4 * SECOND);
			stage_draw(&stages[rotation]);
		}
		/* Grain and dither lie on the panel's own grid, so only blocks can be compared. */
		for (int turned = 1; turned < 4; turned++)
			for (int top = 0; top < HEIGHT; top += BLOCK)
				for (int left = 0; left < WIDTH; left += BLOCK)
					assert_near(block_tone(&stages[turned], left, top, BLOCK),
						    block_tone(&stages[0], left, top, BLOCK), 14);
		for (int i = 0; i < 4; i++)
			stage_finish(&stages[i]);
	}
}

TEST(the_oddest_panels_are_drawn_within_bounds)
{
	static const struct size panels[] = { { VIEW_MIN_SIDE, VIEW_MIN_SIDE },
					      { VIEW_MAX_SIDE, 17 },
					      { 17, VIEW_MAX_SIDE },
					      { 1025, 65 } };
	FOR_EACH_SCENE (name) {
		for (int i = 0; i < 2 * COUNT_OF(panels); i++) {
			struct stage stage;
			stage_init(
				&stage,
				(struct stage_setup){
					name, panels[i / 2], (enum rotation)(i % 4),
					.settings = i % 2 ? "show.motion=reduced\nshow.theme=light"
							  : NULL });
			struct random random = { i };
			for (int frame = 0; frame < 40; frame++) {
				mash(&stage, &random);
				if (frame % 4 == 0)
					stage_draw(&stage);
			}
			assert_between(stage.written, 0,
				       4 * panels[i / 2].width * panels[i / 2].height);
			stage_finish(&stage);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_damaged_repaint_equals_a_full_one),
		cmocka_unit_test(instruction_sets_threads_and_skipped_frames_change_no_pixel),
		cmocka_unit_test(the_first_frame_shows_something_before_any_job_ends),
		cmocka_unit_test(reduced_motion_is_a_still_picture),
		cmocka_unit_test(a_turned_panel_shows_the_same_picture),
		cmocka_unit_test(the_oddest_panels_are_drawn_within_bounds),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

/* When the screen is on, and what the touch that wakes it may do. */
#include "daemon/power/vigil.h"

#include "base/duration.h"
#include "base/random.h"
#include "daemon/power/wake_gate.h"
#include "testing.h"

#define DAY (24 * HOUR)
/* 4 January 2027. */
#define MONDAY (20822 * DAY)
#define WAKE (5 * MINUTE)

static struct power_settings settings;
static struct vigil vigil;

static void boot(const char *hours, int64_t idle_us, int64_t local_us)
{
	settings = (struct power_settings){ .idle_us = idle_us, .wake_us = WAKE };
	assert_true(
		timetable_read(span_of(hours), &settings.hours, &(struct setting_problem){ "" }));
	vigil_init(&vigil, &settings, SECOND, local_us);
}

static enum darkness after(int64_t elapsed_us)
{
	vigil_pass(&vigil, &settings, vigil.now_us + elapsed_us,
		   vigil.local_us ? vigil.local_us + elapsed_us : 0);
	return vigil_darkness(&vigil);
}

static enum darkness set_clock(int64_t local_us)
{
	vigil_pass(&vigil, &settings, vigil.now_us, local_us);
	return vigil_darkness(&vigil);
}

static void assert_lit_for(int64_t duration_us, enum darkness then)
{
	assert_int_equal(after(duration_us - 1), DARK_NOT);
	assert_int_equal(after(1), then);
}

TEST(it_keeps_its_hours_to_the_minute)
{
	boot("Mon-Fri 07:00-22:00", 0, MONDAY + 6 * HOUR);
	assert_int_equal(after(HOUR - 1), DARK_OUT_OF_HOURS);
	assert_int_equal(after(1), DARK_NOT);
	assert_true(vigil_due_us(&vigil) == NEVER);
	vigil_stir(&vigil);
	assert_lit_for(15 * HOUR, DARK_OUT_OF_HOURS);
}

TEST(booting_at_any_time_is_like_having_run)
{
	boot("Mon-Fri 07:00-22:00; Sat 22:00-02:00", 0, MONDAY);
	int lit = 0;
	for (int minute = 0; minute < 7 * MINUTES_IN_DAY; minute++) {
		struct vigil booted;
		enum darkness running = after(MINUTE);
		vigil_init(&booted, &settings, 0, vigil.local_us);
		assert_int_equal(vigil_darkness(&booted), running);
		lit += running == DARK_NOT;
	}
	assert_int_equal(lit, (5 * 15 + 4) * 60);
}

TEST(a_touch_wakes_it_for_a_while_from_the_last)
{
	boot("07:00-22:00", 0, MONDAY);
	vigil_stir(&vigil);
	after(MINUTE);
	vigil_stir(&vigil);
	assert_true(vigil_due_us(&vigil) == vigil.now_us + WAKE);
	assert_lit_for(WAKE, DARK_OUT_OF_HOURS);
	settings.wake_us = 0;
	vigil_stir(&vigil);
	vigil_sense(&vigil, true);
	assert_int_equal(after(0), DARK_OUT_OF_HOURS);
}

TEST(idle_time_counts_from_the_opening_and_from_each_touch)
{
	boot("07:00-22:00", 20 * MINUTE, MONDAY + 6 * HOUR);
	after(HOUR);
	assert_lit_for(20 * MINUTE, DARK_IDLE);
	vigil_stir(&vigil);
	assert_lit_for(20 * MINUTE, DARK_IDLE);
}

TEST(a_sensor_holds_it_on_but_not_past_closing)
{
	boot("07:00-22:00", MINUTE, MONDAY + 12 * HOUR);
	vigil_sense(&vigil, true);
	assert_int_equal(after(HOUR), DARK_NOT);
	vigil_sense(&vigil, false);
	assert_lit_for(MINUTE, DARK_IDLE);
	vigil_sense(&vigil, true);
	assert_int_equal(after(9 * HOUR), DARK_OUT_OF_HOURS);
	vigil_sense(&vigil, false);
	assert_int_equal(after(0), DARK_OUT_OF_HOURS);
}

TEST(an_override_ends_at_the_next_change)
{
	boot("07:00-22:00", 0, MONDAY + 12 * HOUR);
	vigil_stir(&vigil);
	vigil_override(&vigil, OVERRIDE_OFF);
	assert_int_equal(after(0), DARK_BY_ORDER);
	vigil_stir(&vigil);
	assert_lit_for(WAKE, DARK_BY_ORDER);
	assert_int_equal(after(10 * HOUR), DARK_OUT_OF_HOURS);

	settings.idle_us = MINUTE;
	set_clock(MONDAY + 23 * HOUR);
	vigil_override(&vigil, OVERRIDE_ON);
	assert_int_equal(after(8 * HOUR), DARK_NOT);
	assert_lit_for(MINUTE, DARK_IDLE);
}

TEST(with_no_hours_it_lasts_until_auto)
{
	boot("always", 0, MONDAY);
	vigil_override(&vigil, OVERRIDE_OFF);
	assert_int_equal(after(400 * DAY), DARK_BY_ORDER);
	vigil_override(&vigil, OVERRIDE_NONE);
	assert_int_equal(after(0), DARK_NOT);
}

TEST(it_stays_on_until_the_time_is_known)
{
	boot("07:00-22:00", 0, 0);
	assert_int_equal(after(3 * DAY), DARK_NOT);
	vigil_stir(&vigil);
	assert_int_equal(set_clock(MONDAY), DARK_OUT_OF_HOURS);

	boot("07:00-22:00", 0, 0);
	vigil_override(&vigil, OVERRIDE_ON);
	assert_int_equal(set_clock(MONDAY), DARK_NOT);

	boot("never", 0, 0);
	assert_int_equal(after(0), DARK_OUT_OF_HOURS);
}

TEST(a_jump_over_a_whole_night_ends_an_override)
{
	boot("07:00-22:00", 0, MONDAY + 12 * HOUR);
	vigil_override(&vigil, OVERRIDE_OFF);
	assert_int_equal(set_clock(MONDAY + 9 * HOUR), DARK_BY_ORDER);
	assert_int_equal(set_clock(MONDAY + 15 * HOUR), DARK_BY_ORDER);
	assert_int_equal(set_clock(MONDAY + 3000 * DAY + 15 * HOUR), DARK_NOT);
}

TEST(daylight_saving_moves_the_hours_but_not_a_wake)
{
	boot("02:30-22:00", 0, MONDAY + 2 * HOUR - 1);
	assert_int_equal(set_clock(MONDAY + 3 * HOUR), DARK_NOT);

	boot("07:00-22:00", 0, MONDAY + 3 * HOUR - 1);
	vigil_stir(&vigil);
	set_clock(MONDAY + 2 * HOUR);
	assert_lit_for(WAKE, DARK_OUT_OF_HOURS);
}

TEST(it_never_goes_dark_between_alarms)
{
	struct random random = { 8 };
	boot("always", 7 * MINUTE, MONDAY);
	for (int i = 0; i < 20000; i++) {
		int choice = (int)random_below(&random, 8);
		if (choice <= OVERRIDE_NONE)
			vigil_override(&vigil, (enum override)choice);
		else if (choice < 6)
			vigil_sense(&vigil, choice == 3);
		else
			vigil_stir(&vigil);
		enum darkness before = vigil_darkness(&vigil);
		int64_t due_us = vigil_due_us(&vigil);
		bool changed = after(random_below(&random, 600) * SECOND) != before;
		assert_int_equal(changed, vigil.now_us >= due_us);
	}
}

static struct wake_gate gate;

static bool passes(enum event_type type, int which, bool lit, int64_t at_ms)
{
	struct event event = { type, .finger = which % MAX_FINGERS, .key = which };
	return wake_gate_judge(&gate, &event, lit, at_ms * MILLISECOND).reaches_show;
}

TEST(the_waking_hand_does_nothing_until_it_lifts)
{
	gate = (struct wake_gate){ 0 };
	assert_false(passes(EVENT_TOUCH_DOWN, 0, false, 0));
	assert_false(passes(EVENT_TOUCH_DOWN, 1, true, 50));
	assert_true(passes(EVENT_TOUCH_DOWN, 2, true, 2000));
	for (int finger = 0; finger < 3; finger++) {
		assert_int_equal(passes(EVENT_TOUCH_MOVE, finger, true, 3000), finger == 2);
		assert_int_equal(passes(EVENT_TOUCH_UP, finger, true, 3000), finger == 2);
	}
	assert_true(passes(EVENT_TOUCH_DOWN, 0, true, 3001));
}

TEST(nor_does_the_waking_key_or_click)
{
	gate = (struct wake_gate){ 0 };
	assert_false(passes(EVENT_KEY_DOWN, KEY_RIGHT, false, 0));
	assert_false(passes(EVENT_KEY_UP, KEY_RIGHT, true, 1));
	assert_true(passes(EVENT_KEY_DOWN, KEY_RIGHT, true, 2));
	assert_true(passes(EVENT_KEY_UP, KEY_RIGHT, false, 5000));

	assert_false(passes(EVENT_POINTER, 0, false, 6000));
	assert_false(passes(EVENT_BUTTON_DOWN, 0, true, 6001));
	assert_false(passes(EVENT_SCROLL, 0, true, 6100));
	assert_false(passes(EVENT_BUTTON_UP, 0, true, 7000));
	assert_true(passes(EVENT_BUTTON_DOWN, 0, true, 7001));
}

TEST(a_stuck_finger_neither_wakes_it_nor_keeps_it_on)
{
	gate = (struct wake_gate){ 0 };
	const struct event move = { .type = EVENT_TOUCH_MOVE }, up = { .type = EVENT_TOUCH_UP };
	assert_true(passes(EVENT_TOUCH_DOWN, 0, true, 0));
	assert_true(wake_gate_judge(&gate, &move, true, MINUTE).stirs);
	assert_false(wake_gate_judge(&gate, &move, false, MINUTE).stirs);
	assert_false(wake_gate_judge(&gate, &move, true, HOUR).stirs);
	assert_false(wake_gate_judge(&gate, &up, false, HOUR).stirs);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(it_keeps_its_hours_to_the_minute),
		cmocka_unit_test(booting_at_any_time_is_like_having_run),
		cmocka_unit_test(a_touch_wakes_it_for_a_while_from_the_last),
		cmocka_unit_test(idle_time_counts_from_the_opening_and_from_each_touch),
		cmocka_unit_test(a_sensor_holds_it_on_but_not_past_closing),
		cmocka_unit_test(an_override_ends_at_the_next_change),
		cmocka_unit_test(with_no_hours_it_lasts_until_auto),
		cmocka_unit_test(it_stays_on_until_the_time_is_known),
		cmocka_unit_test(a_jump_over_a_whole_night_ends_an_override),
		cmocka_unit_test(daylight_saving_moves_the_hours_but_not_a_wake),
		cmocka_unit_test(it_never_goes_dark_between_alarms),
		cmocka_unit_test(the_waking_hand_does_nothing_until_it_lifts),
		cmocka_unit_test(nor_does_the_waking_key_or_click),
		cmocka_unit_test(a_stuck_finger_neither_wakes_it_nor_keeps_it_on),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}

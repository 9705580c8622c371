/* With $RIG_SOAK, no frame waits for its time, and hands are at the screen. */
#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/random.h"
#include "daemon/clock.h"
#include "daemon/control/status.h"
#include "daemon/pacing.h"
#include "daemon/screen.h"
#include "wrap.h"

#define MASHING_FINGERS 5
#define STUCK_FINGER MASHING_FINGERS
/* In each round the hands mash for a while, and then let the show get on by itself. */
#define ROUND_STEPS 2000
#define MASHING_STEPS 600

static struct input_listener input;

/* Each frame still stands for one beat of the show's time. */
WRAP(pacing_due_us, int64_t, const struct pacing *pacing, int64_t rest_us)
{
	return getenv("RIG_SOAK") ? monotonic_us() : __real_pacing_due_us(pacing, rest_us);
}

WRAP(pacing_flip_due_us, int64_t, const struct pacing *pacing)
{
	return getenv("RIG_SOAK") ? 0 : __real_pacing_flip_due_us(pacing);
}

/* Jobs must get on beside a loop that never rests. The tests still know them by their priority. */
WRAP(setpriority, int, int kind, id_t thread, int niceness)
{
	(void)niceness;
	return __real_setpriority(kind, thread, getpriority(kind, getpid()) + 1);
}

WRAP(screen_divert_input, void, struct screen *screen, struct input_listener listener)
{
	input = listener;
	__real_screen_divert_input(screen, listener);
}

static void touch(enum event_type type, int finger, struct point position)
{
	input.event(input.data, &(struct event){ type, position, .finger = finger });
}

static void use_hands(void)
{
	static struct random random;
	static bool down[MASHING_FINGERS];
	static int steps;
	touch(steps ? EVENT_TOUCH_MOVE : EVENT_TOUCH_DOWN, STUCK_FINGER,
	      (struct point){ 9000 + random_below(&random, 50), 50000 });
	bool mashing = steps++ % ROUND_STEPS < MASHING_STEPS;
	for (int finger = 0; finger < MASHING_FINGERS; finger++) {
		bool was_down = down[finger];
		down[finger] = mashing && was_down != (random_below(&random, 12) == 0);
		struct point at = { random_below(&random, POSITION_MAX + 1),
				    random_below(&random, POSITION_MAX + 1) };
		if (down[finger])
			touch(was_down ? EVENT_TOUCH_MOVE : EVENT_TOUCH_DOWN, finger, at);
		else if (was_down)
			touch(at.x % 8 ? EVENT_TOUCH_UP : EVENT_TOUCH_CANCEL, finger, at);
	}
}

WRAP(programme_step, bool, struct programme *programme, int64_t elapsed_us)
{
	if (getenv("RIG_SOAK"))
		use_hands();
	return __real_programme_step(programme, elapsed_us);
}

WRAP(status_create, json_object *, const struct station *station)
{
	struct mallinfo2 heap = mallinfo2();
	json_object *status = __real_status_create(station);
	json_object_object_add(status, "heap_bytes",
			       json_object_new_uint64(heap.uordblks + heap.hblkhd));
	return status;
}

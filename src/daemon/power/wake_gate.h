/* Keeps from the show whatever wakes the screen, from its press to its release. */
#pragma once

#include <linux/input-event-codes.h>

#include "base/event.h"

#define MOTION_SENSOR_KEY KEY_WAKEUP

/* Starts as all zeros. */
struct wake_gate {
	/* Each finger, the mouse button and each key: whether the show is not to hear of it. */
	bool withheld[MAX_FINGERS + 1 + KEY_CNT];
	int64_t shut_until_us, pressed_us;
};

struct gate_verdict {
	/* It shows that someone is there. */
	bool stirs;
	bool reaches_show;
};

struct gate_verdict wake_gate_judge(struct wake_gate *gate, const struct event *event, bool lit,
				    int64_t now_us);

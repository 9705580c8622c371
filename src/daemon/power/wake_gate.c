#include "daemon/power/wake_gate.h"

#include "base/duration.h"

/* The rest of a hand lands within this, and so does the click of a panel that acts as a mouse. */
#define ONE_GESTURE (300 * MILLISECOND)
/* A drop of water can jitter on the glass all night. */
#define LONGEST_DRAG (3 * MINUTE)

static bool *withheld_of(struct wake_gate *gate, const struct event *event)
{
	switch (event->type) {
	case EVENT_BUTTON_DOWN:
	case EVENT_BUTTON_UP:
		return &gate->withheld[MAX_FINGERS];
	case EVENT_KEY_DOWN:
	case EVENT_KEY_UP:
		return &gate->withheld[MAX_FINGERS + 1 + (unsigned)event->key % KEY_CNT];
	default:
		return &gate->withheld[event->finger];
	}
}

static bool admits(struct wake_gate *gate, const struct event *event, bool lit, int64_t now_us)
{
	if (!lit)
		gate->shut_until_us = now_us + ONE_GESTURE;
	return lit && (event->type == EVENT_KEY_DOWN || now_us >= gate->shut_until_us);
}

struct gate_verdict wake_gate_judge(struct wake_gate *gate, const struct event *event, bool lit,
				    int64_t now_us)
{
	bool *withheld = withheld_of(gate, event), was_withheld = *withheld;
	switch (event->type) {
	case EVENT_TOUCH_DOWN:
	case EVENT_BUTTON_DOWN:
	case EVENT_KEY_DOWN:
		gate->pressed_us = now_us;
		*withheld = !admits(gate, event, lit, now_us);
		return (struct gate_verdict){ true, !*withheld };
	case EVENT_TOUCH_MOVE:
		return (struct gate_verdict){ lit && now_us - gate->pressed_us < LONGEST_DRAG,
					      lit && !was_withheld };
	case EVENT_TOUCH_UP:
	case EVENT_TOUCH_CANCEL:
	case EVENT_BUTTON_UP:
	case EVENT_KEY_UP:
		*withheld = false;
		return (struct gate_verdict){ false, !was_withheld };
	case EVENT_POINTER:
	case EVENT_SCROLL:
		return (struct gate_verdict){ true, admits(gate, event, lit, now_us) };
	default:
		return (struct gate_verdict){ false, true };
	}
}

/* The priority of all that is not a frame. */
#pragma once

#include <sys/resource.h>
#include <unistd.h>

/* Frames win, yet other work still gets a tenth of a core that they would fill. */
#define NICENESS 10

/* For the calling thread, and those that it goes on to start. */
static inline void give_way_to_frames(void)
{
	setpriority(PRIO_PROCESS, gettid(), NICENESS);
}

/* Plays the show in scene time, with no clock, screen or devices: for `render` and `bench`. */
#pragma once

#include <sys/queue.h>

#include "cli/commands.h"
#include "cli/script.h"

/* How long a job seems to take. With reduced motion it takes no time, so a still is complete. */
#define PLAYER_JOB_TIME (500 * MILLISECOND)

struct player {
	struct job_runner runner;
	STAILQ_HEAD(, waiting_job) jobs;
	int64_t job_time_us;
	/* What the jobs have cost, which is no part of any frame. */
	int64_t job_cpu_ns;

	struct script script;
	int next_cue;

	struct library *library;
	struct show_setup setup;
	struct show *show;
	int64_t now_us;
	/* Frames before this take no step. */
	int64_t wake_us;
	int rate_millihz;
	/* Frames lie at whole ticks of the rate plus the offset, which --at may leave. */
	int64_t tick, offset_us;

	/* In ordinary memory, each row on a 64-byte boundary. */
	struct buffer buffers[2];
};

/* At time 0, with one or two buffers. Logs its failure. Finish it either way. */
enum exit_status player_init(struct player *player, const struct invocation *invocation,
			     int buffer_count);
void player_finish(struct player *player);

/* Steps frame by frame, without drawing, to exactly this time. Call it once, first. */
void player_seek(struct player *player, int64_t time_us);

/* Steps one frame on. Returns whether the picture differs from the last one drawn. */
bool player_step(struct player *player);

/* Spent so far by all threads. */
int64_t cpu_time_ns(void);

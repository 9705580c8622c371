#include "daemon/daemon.h"

#include <inttypes.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <systemd/sd-daemon.h>

#include "base/log.h"
#include "daemon/clock.h"
#include "daemon/terminal.h"

#define LARGE_BLOCK (64 * 1024)

static bool succeeded(int result, const char *action)
{
	if (result < 0)
		log_error("cannot %s: %s", action, strerror(-result));
	return result >= 0;
}

static enum station_outcome play(sd_event *loop, struct station *station)
{
	int64_t started_us = monotonic_us();
	/* A TV that is off at boot is no fault, so being ready does not depend on a screen. */
	sd_notify(false, "READY=1");
	bool ended_well = succeeded(sd_event_loop(loop), "run the event loop");
	sd_notify(false, "STOPPING=1");
	log_info("stopping after %" PRIu64 " frames in %.2f s",
		 presenter_figures(station->presenter).meter.frames,
		 (double)(monotonic_us() - started_us) / SECOND);
	return ended_well ? STATION_WELL : STATION_FAILED;
}

/* Left alone, malloc() learns to keep what large scenes free, in a heap for each job's thread. */
static void return_freed_memory(void)
{
	mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
	mallopt(M_ARENA_MAX, 2);
}

enum station_outcome daemon_run(const struct station_setup *setup)
{
	return_freed_memory();
	/* The picture outlives whoever was reading the log. */
	signal(SIGPIPE, SIG_IGN);
	sd_event *loop = NULL;
	enum station_outcome outcome = STATION_FAILED;
	/* The signals are blocked before any thread starts, so only the loop receives them. */
	sigset_t release;
	sigemptyset(&release);
	sigaddset(&release, RELEASE_SIGNAL);
	sigprocmask(SIG_BLOCK, &release, NULL);
	if (succeeded(sd_event_new(&loop), "create the event loop") &&
	    succeeded(sd_event_set_signal_exit(loop, true), "watch signals") &&
	    succeeded(sd_event_set_watchdog(loop, true), "serve the watchdog")) {
		struct station station;
		outcome = station_init(&station, loop, setup);
		if (outcome == STATION_WELL)
			outcome = play(loop, &station);
		station_finish(&station);
	}
	sd_event_unref(loop);
	return outcome;
}

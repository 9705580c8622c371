/* Runs jobs in turn on a thread of low priority, and completes them in the loop. */
#pragma once

#include <systemd/sd-event.h>

#include "base/job.h"

/* `on_finished` follows each job's completion. Returns NULL when resources run out. */
struct job_runner *worker_create(sd_event *loop, void (*on_finished)(void *data), void *data);

/* Every job must have been released. It does not wait for one that is still running. */
void worker_destroy(struct job_runner *runner);

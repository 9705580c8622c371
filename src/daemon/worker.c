#include "daemon/worker.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/log.h"
#include "base/niceness.h"

/* The queue belongs to the loop. Each job gets a thread of its own, so nothing needs a lock. */
struct worker {
	struct job_runner base;
	void (*on_finished)(void *data);
	void *data;
	int finished_fd;
	sd_event_source *finished_source;
	struct job *queue;
	struct job *running;
	pthread_t thread;
	/* Set when the thread ends and when the owner leaves: whichever is second cleans up. */
	atomic_bool one_has_left;
};

static void worker_free(struct worker *worker)
{
	if (worker->running)
		job_complete(worker->running);
	if (worker->finished_fd >= 0)
		close(worker->finished_fd);
	free(worker);
}

static void *run_job(void *data)
{
	struct worker *worker = data;
	give_way_to_frames();
	worker->running->run(worker->running);
	eventfd_write(worker->finished_fd, 1);
	if (atomic_exchange(&worker->one_has_left, true))
		worker_free(worker);
	return NULL;
}

static struct job *dequeue(struct worker *worker)
{
	struct job *job = worker->queue;
	worker->queue = job->next;
	return job;
}

static void start(struct worker *worker, struct job *job)
{
	worker->running = job;
	worker->one_has_left = false;
	int error = pthread_create(&worker->thread, NULL, run_job, worker);
	if (!error)
		return;
	log_warning("cannot start a thread: %s; the picture will pause", strerror(error));
	worker->running = NULL;
	job->run(job);
	job_complete(job);
}

static void start_next(struct worker *worker)
{
	while (worker->queue && !worker->running) {
		struct job *job = dequeue(worker);
		if (job->released && !job->forgotten)
			job_complete(job);
		else
			start(worker, job);
	}
}

static void submit(struct job_runner *runner, struct job *job)
{
	struct worker *worker = (struct worker *)runner;
	struct job **end = &worker->queue;
	while (*end)
		end = &(*end)->next;
	job->next = NULL;
	*end = job;
	start_next(worker);
}

static int on_thread_finished(sd_event_source *source, int fd, uint32_t events, void *data)
{
	(void)source;
	(void)events;
	struct worker *worker = data;
	eventfd_t count;
	if (eventfd_read(fd, &count) != 0)
		return 0;
	pthread_join(worker->thread, NULL);
	job_complete(worker->running);
	worker->running = NULL;
	start_next(worker);
	worker->on_finished(worker->data);
	return 0;
}

struct job_runner *worker_create(sd_event *loop, void (*on_finished)(void *data), void *data)
{
	struct worker *worker = calloc(1, sizeof(*worker));
	if (!worker)
		return NULL;
	worker->base.submit = submit;
	worker->on_finished = on_finished;
	worker->data = data;
	worker->finished_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (worker->finished_fd >= 0 &&
	    sd_event_add_io(loop, &worker->finished_source, worker->finished_fd, EPOLLIN,
			    on_thread_finished, worker) >= 0)
		return &worker->base;
	worker_free(worker);
	return NULL;
}

void worker_destroy(struct job_runner *runner)
{
	struct worker *worker = (struct worker *)runner;
	if (!worker)
		return;
	sd_event_source_disable_unref(worker->finished_source);
	while (worker->queue)
		job_complete(dequeue(worker));
	if (worker->running) {
		pthread_detach(worker->thread);
		if (!atomic_exchange(&worker->one_has_left, true))
			return;
	}
	worker_free(worker);
}

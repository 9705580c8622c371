#include "media/pictures/scout.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/log.h"
#include "base/monotonic.h"
#include "base/niceness.h"
#include "media/pictures/advice.h"
#include "media/pictures/scan.h"
#include "media/pictures/watch.h"
#include "show/slides.h"

/* Time for a disk to spin up. */
#define HANG_PATIENCE (8 * SECOND)
#define SETTLING_TIME SECOND
#define RESCAN_PERIOD (2500 * MILLISECOND)
/* Changes come in bursts: replacing a file may start by deleting it. */
#define BURST_TIME (150 * MILLISECOND)
/* A large folder that must be asked again and again gets no more of the time than one in this. */
#define RESCAN_THRIFT 10

struct scout {
	struct scan_observer observer;
	char *folder;
	bool watches;
	int epoll_fd, news_fd, hang_fd, stop_fd;
	struct catalogue *_Atomic fresh;
	atomic_bool stopping;
	/* Set when the thread ends and when the owner leaves: whichever is second cleans up. */
	atomic_bool one_has_left;

	/* The thread's own. */
	struct watch watch;
	struct catalogue *last;
	int64_t progress_us, changed_us;
};

static void scout_free(struct scout *scout)
{
	catalogue_release(scout->fresh);
	catalogue_release(scout->last);
	close(scout->news_fd);
	close(scout->hang_fd);
	close(scout->stop_fd);
	free(scout->folder);
	free(scout);
}

static void leave(struct scout *scout)
{
	if (atomic_exchange(&scout->one_has_left, true))
		scout_free(scout);
}

static void entering(struct scan_observer *observer, const char *path)
{
	struct scout *scout = (struct scout *)observer;
	if (scout->watches)
		watch_add(&scout->watch, path);
}

static bool goes_on(struct scan_observer *observer)
{
	struct scout *scout = (struct scout *)observer;
	if (monotonic_us() - scout->progress_us > SECOND) {
		scout->progress_us = monotonic_us();
		timer_set(scout->hang_fd, HANG_PATIENCE);
	}
	return !scout->stopping;
}

/* From this thread, since finding the cure means asking the disk. */
static void report_new_faults(const struct scout *scout, const struct catalogue *catalogue)
{
	for (int i = 0, cursor = 0; !scout->stopping && i < catalogue->count; i++) {
		const struct entry *entry = &catalogue->entries[i];
		const struct entry *old =
			scout->last ? catalogue_follow(scout->last, &cursor, entry) : NULL;
		if (!entry->fault || (old && old->fault == entry->fault))
			continue;
		char path[PATH_MAX];
		join_path(path, scout->folder, entry->path);
		/* Whoever never made the usual folder does not miss it. */
		bool must_be_mended =
			!*entry->path && strcmp(scout->folder, USUAL_SLIDES_FOLDER) != 0;
		(must_be_mended ? log_error : log_warning)(
			"%s: %s", path, advice_on_fault(path, entry->fault).text);
	}
}

struct comparison {
	bool differs, settling;
};

/* A file that has changed settles once it is the same in two scans that lie far enough apart. */
static struct comparison compare_with_last(struct scout *scout, struct catalogue *catalogue)
{
	if (!scout->last)
		return (struct comparison){ .differs = true };
	struct comparison found = { .differs = catalogue->count != scout->last->count };
	bool time_is_up = monotonic_us() - scout->changed_us >= SETTLING_TIME, was_settling = false;
	for (int i = 0, cursor = 0; i < catalogue->count; i++) {
		struct entry *entry = &catalogue->entries[i];
		const struct entry *old = catalogue_follow(scout->last, &cursor, entry);
		bool same = old && old->version == entry->version && old->fault == entry->fault;
		entry->settling = !entry->fault && (!same || (old->settling && !time_is_up));
		was_settling |= old && old->settling;
		found.differs |= !same || entry->settling != old->settling;
		found.settling |= entry->settling;
	}
	if (time_is_up || !was_settling)
		scout->changed_us = monotonic_us();
	return found;
}

/* For a cause whose end nothing would announce, such as a server that is down. */
static bool has_failed(const struct catalogue *catalogue)
{
	return catalogue->count == 1 && !*catalogue->entries[0].path &&
	       catalogue->entries[0].fault != ENOENT;
}

/* Returns how long the catalogue can be trusted if no change is announced. */
static int64_t scan(struct scout *scout)
{
	int64_t start_us = scout->progress_us = monotonic_us();
	timer_set(scout->hang_fd, HANG_PATIENCE);
	if (scout->watches)
		watch_begin(&scout->watch, scout->folder);
	struct catalogue *catalogue = scan_folder(scout->folder, &scout->observer);
	if (!catalogue)
		return RESCAN_PERIOD;
	report_new_faults(scout, catalogue);
	timer_set(scout->hang_fd, NEVER);
	/* The owner may have been told so, even if it went on afterwards. */
	bool hung = monotonic_us() - start_us >= HANG_PATIENCE;
	struct comparison found = compare_with_last(scout, catalogue);
	bool blind = scout->watch.partial || has_failed(catalogue);
	if (found.differs || hung) {
		catalogue_release(scout->last);
		scout->last = catalogue_share(catalogue);
		catalogue = atomic_exchange(&scout->fresh, catalogue);
		eventfd_write(scout->news_fd, 1);
	}
	catalogue_release(catalogue);

	if (found.settling)
		return SETTLING_TIME;
	int64_t thrifty_us = sooner(RESCAN_THRIFT * (monotonic_us() - start_us), MINUTE);
	return !blind ? NEVER : thrifty_us > RESCAN_PERIOD ? thrifty_us : RESCAN_PERIOD;
}

static void *run(void *data)
{
	struct scout *scout = data;
	give_way_to_frames();
	if (scout->watches) {
		watch_init(&scout->watch);
		while (!scout->stopping) {
			watch_wait(&scout->watch, scan(scout), scout->stop_fd);
			poll(&(struct pollfd){ scout->stop_fd, .events = POLLIN }, 1,
			     BURST_TIME / MILLISECOND);
		}
		watch_finish(&scout->watch);
	} else {
		scan(scout);
	}
	leave(scout);
	return NULL;
}

static void stop_reporting(const struct scout *scout)
{
	epoll_ctl(scout->epoll_fd, EPOLL_CTL_DEL, scout->news_fd, NULL);
	epoll_ctl(scout->epoll_fd, EPOLL_CTL_DEL, scout->hang_fd, NULL);
}

struct scout *scout_create(const char *folder, bool watches, int epoll_fd)
{
	struct scout *scout = malloc(sizeof *scout);
	if (!scout)
		return NULL;
	*scout = (struct scout){
		.observer = { entering, goes_on },
		.folder = strdup(folder),
		.watches = watches,
		.epoll_fd = epoll_fd,
		.news_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
		.hang_fd = timer_open(),
		.stop_fd = eventfd(0, EFD_CLOEXEC),
	};
	struct epoll_event readable = { .events = EPOLLIN };
	pthread_t thread;
	if (scout->folder && scout->stop_fd >= 0 &&
	    epoll_ctl(epoll_fd, EPOLL_CTL_ADD, scout->news_fd, &readable) == 0 &&
	    epoll_ctl(epoll_fd, EPOLL_CTL_ADD, scout->hang_fd, &readable) == 0 &&
	    pthread_create(&thread, NULL, run, scout) == 0) {
		pthread_detach(thread);
		return scout;
	}
	stop_reporting(scout);
	scout_free(scout);
	return NULL;
}

void scout_destroy(struct scout *scout)
{
	if (!scout)
		return;
	stop_reporting(scout);
	scout->stopping = true;
	eventfd_write(scout->stop_fd, 1);
	leave(scout);
}

struct scout_news scout_take_news(struct scout *scout)
{
	eventfd_t count;
	eventfd_read(scout->news_fd, &count);
	struct catalogue *fresh = atomic_exchange(&scout->fresh, NULL);
	return (struct scout_news){ fresh, timer_has_run_out(scout->hang_fd) };
}

#include "media/decoder.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/maths.h"
#include "base/monotonic.h"
#include "media/companion.h"

#define PROGRAM "nodal-decode"
#define TOO_LARGE "it needs more memory than this machine can spare; save it smaller"

_Static_assert(sizeof(struct decode_exchange) <= DECODE_PIXELS_AT, "the pixels come after it");

struct child {
	pid_t pid;
	int memory_fd, timer_fd;
	/* Its standard error, which ends when it does. */
	int complaints[2];
	bool out_of_memory, killed;
};

static struct decoded failure(enum decode_outcome outcome, const char *problem)
{
	struct decoded decoded = { .outcome = outcome };
	snprintf(decoded.answer.problem, sizeof decoded.answer.problem, "%s", problem);
	return decoded;
}

static struct decoded cannot_run(int error)
{
	struct decoded decoded = { .outcome = DECODE_NOT_TRIED };
	snprintf(decoded.answer.problem, sizeof decoded.answer.problem, PROGRAM " cannot run: %s",
		 strerror(error));
	return decoded;
}

/* Returns an errno, or 0. */
static int start(struct child *child, const char *program, const struct decode_order *order,
		 int64_t patience_us)
{
	if ((child->memory_fd = memfd_create(PROGRAM, MFD_CLOEXEC)) < 0 ||
	    ftruncate(child->memory_fd, (off_t)decode_bytes(order)) != 0 ||
	    pwrite(child->memory_fd, order, sizeof *order, 0) != sizeof *order ||
	    (child->timer_fd = timer_open()) < 0 || pipe2(child->complaints, O_CLOEXEC) != 0)
		return errno;
	timer_set(child->timer_fd, patience_us);
	struct companion_streams streams = { child->memory_fd, child->complaints[1],
					     child->complaints[1] };
	int error = companion_start(program, streams, &child->pid);
	close(child->complaints[1]);
	child->complaints[1] = -1;
	return error;
}

/* Each library has words of its own for it, and some abort as they say them. */
static bool speaks_of_memory(const char *text)
{
	return strcasestr(text, "alloc") || strcasestr(text, "memory");
}

enum ending { ENDED, OVERDUE, CALLED_OFF };

static enum ending listen_to(struct child *child, int cancel_fd)
{
	for (;;) {
		struct pollfd fds[] = { [ENDED] = { child->complaints[0], .events = POLLIN },
					[OVERDUE] = { child->timer_fd, .events = POLLIN },
					[CALLED_OFF] = { cancel_fd, .events = POLLIN } };
		if (TEMP_FAILURE_RETRY(poll(fds, COUNT_OF(fds), -1)) < 0 || fds[CALLED_OFF].revents)
			return CALLED_OFF;
		if (fds[OVERDUE].revents)
			return OVERDUE;
		char text[4096] = "";
		if (read(child->complaints[0], text, sizeof text - 1) <= 0)
			return ENDED;
		child->out_of_memory |= speaks_of_memory(text);
	}
}

static void *reap(void *pid)
{
	TEMP_FAILURE_RETRY(waitpid((pid_t)(intptr_t)pid, NULL, 0));
	return NULL;
}

/* A process that is reading from a hung disk may outlast even SIGKILL. */
static void abandon(pid_t pid)
{
	kill(pid, SIGKILL);
	pthread_t reaper;
	/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
	if (pthread_create(&reaper, NULL, reap, (void *)(intptr_t)pid) == 0)
		pthread_detach(reaper);
	else
		TEMP_FAILURE_RETRY(waitpid(pid, NULL, 0));
}

static struct decoded collect(struct child *child, const struct decode_order *order)
{
	int status = 0;
	TEMP_FAILURE_RETRY(waitpid(child->pid, &status, 0));
	child->killed = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
	struct decode_answer answer;
	if (pread(child->memory_fd, &answer, sizeof answer,
		  offsetof(struct decode_exchange, answer)) != sizeof answer)
		return cannot_run(EIO);
	answer.problem[sizeof answer.problem - 1] = 0;
	/* The loader's status, when a library is missing. */
	if (WIFEXITED(status) && WEXITSTATUS(status) == 127)
		return cannot_run(ELIBACC);

	struct size size = answer.size, most = order->view.panel;
	if (status != 0 || size.width < 1 || size.height < 1 || size.width > most.width ||
	    size.height > most.height) {
		bool starved =
			child->out_of_memory || speaks_of_memory(answer.problem) || child->killed;
		struct decoded decoded =
			failure(DECODE_BAD_FILE, starved           ? TOO_LARGE
						 : *answer.problem ? answer.problem
								   : "it crashed the decoder");
		decoded.answer.pages = answer.pages;
		return decoded;
	}
	size_t bytes = decode_bytes(order);
	/* Populated here, so that no frame meets a page fault. */
	const uint8_t *memory =
		mmap(NULL, bytes, PROT_READ, MAP_SHARED | MAP_POPULATE, child->memory_fd, 0);
	if (memory == MAP_FAILED)
		return cannot_run(errno);
	return (struct decoded){ DECODE_DONE, answer, memory + DECODE_PIXELS_AT, bytes };
}

static struct decoded see_through(struct child *child, const struct decode_order *order,
				  int cancel_fd)
{
	enum ending ending = listen_to(child, cancel_fd);
	if (ending == ENDED)
		return collect(child, order);
	abandon(child->pid);
	return ending == OVERDUE ? failure(DECODE_BAD_FILE, "it took too long to read")
				 : failure(DECODE_NOT_TRIED, "");
}

static struct decoded run_once(const struct decode_order *order, int64_t patience_us, int cancel_fd,
			       bool *killed)
{
	char program[PATH_MAX];
	if (!companion_find(PROGRAM, program))
		return failure(DECODE_NOT_TRIED,
			       PROGRAM " is missing: install the package nodal-pictures");
	struct child child = { .memory_fd = -1, .timer_fd = -1, .complaints = { -1, -1 } };
	int error = start(&child, program, order, patience_us);
	struct decoded decoded = error ? cannot_run(error) : see_through(&child, order, cancel_fd);
	const int fds[] = { child.memory_fd, child.timer_fd, child.complaints[0] };
	for (int i = 0; i < COUNT_OF(fds); i++)
		if (fds[i] >= 0)
			close(fds[i]);
	*killed = child.killed;
	return decoded;
}

/* The kernel kills the decoder first, whoever used the memory up, so once proves nothing. */
struct decoded decoder_run(const struct decode_order *order, int64_t patience_us, int cancel_fd)
{
	bool killed = false;
	struct decoded decoded = run_once(order, patience_us, cancel_fd, &killed);
	return killed ? run_once(order, patience_us, cancel_fd, &killed) : decoded;
}

void decoded_finish(struct decoded *decoded)
{
	if (decoded->pixels)
		munmap((void *)(decoded->pixels - DECODE_PIXELS_AT), decoded->mapped_bytes);
	decoded->pixels = NULL;
}

static bool read_logo(const char *path, struct size box, bool only_shrink, struct logo *logo,
		      struct decode_answer *answer)
{
	struct decode_order order = { .types = ALL_PICTURE_TYPES,
				      .form = DECODE_LOGO,
				      .only_shrink = only_shrink,
				      .view = view_make(box, ROTATE_0) };
	snprintf(order.path, sizeof order.path, "%s", path);
	struct decoded decoded = decoder_run(&order, DECODE_PATIENCE, -1);
	*answer = decoded.answer;
	*logo = (struct logo){ 0 };
	if (!decoded.pixels)
		return false;
	size_t bytes = (size_t)answer->size.width * answer->size.height * 4;
	uint8_t *rgba = malloc(bytes);
	if (rgba)
		*logo = (struct logo){ answer->size, memcpy(rgba, decoded.pixels, bytes) };
	else
		*answer = failure(DECODE_NOT_TRIED, TOO_LARGE).answer;
	decoded_finish(&decoded);
	return rgba;
}

bool decoder_read_logo(const char *path, struct size box, struct logo *logo,
		       struct decode_answer *answer)
{
	return read_logo(path, box, false, logo, answer);
}

bool decoder_read_sharp_logo(const char *path, struct size box, struct logo *logo,
			     struct decode_answer *answer)
{
	return read_logo(path, box, true, logo, answer);
}

#include "media/pictures/darkroom.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "media/pictures/advice.h"

bool darkroom_init(struct darkroom *darkroom)
{
	*darkroom = (struct darkroom){ .done_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
				       .cancel_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK) };
	return darkroom->done_fd >= 0 && darkroom->cancel_fd >= 0;
}

static void join(struct darkroom *darkroom)
{
	if (darkroom->has_thread)
		pthread_join(darkroom->thread, NULL);
	darkroom->busy = false;
}

void darkroom_finish(struct darkroom *darkroom)
{
	if (darkroom->busy) {
		darkroom_cancel(darkroom);
		join(darkroom);
		decoded_finish(&darkroom->result);
	}
	close(darkroom->done_fd);
	close(darkroom->cancel_fd);
}

struct decoded darkroom_develop(const struct decode_order *order, int cancel_fd)
{
	struct decoded decoded = decoder_run(order, DECODE_PATIENCE, cancel_fd);
	char *problem = decoded.answer.problem;
	if (strcmp(problem, strerror(EACCES)) == 0) {
		struct setting_problem advice = advice_on_fault(order->path, EACCES);
		if (strlen(advice.text) < sizeof decoded.answer.problem)
			memcpy(problem, advice.text, strlen(advice.text) + 1);
	}
	return decoded;
}

static void *run(void *data)
{
	struct darkroom *darkroom = data;
	darkroom->result = darkroom_develop(&darkroom->order, darkroom->cancel_fd);
	eventfd_write(darkroom->done_fd, 1);
	return NULL;
}

void darkroom_start(struct darkroom *darkroom, const struct decode_order *order)
{
	eventfd_t count;
	eventfd_read(darkroom->cancel_fd, &count);
	darkroom->order = *order;
	darkroom->result =
		(struct decoded){ DECODE_NOT_TRIED, .answer.problem = "no thread can be started" };
	darkroom->busy = true;
	darkroom->has_thread = pthread_create(&darkroom->thread, NULL, run, darkroom) == 0;
	if (!darkroom->has_thread)
		eventfd_write(darkroom->done_fd, 1);
}

void darkroom_cancel(struct darkroom *darkroom)
{
	eventfd_write(darkroom->cancel_fd, 1);
}

bool darkroom_take(struct darkroom *darkroom, struct decoded *result)
{
	eventfd_t count;
	if (eventfd_read(darkroom->done_fd, &count) != 0)
		return false;
	join(darkroom);
	*result = darkroom->result;
	return true;
}

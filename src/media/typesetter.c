#include "media/typesetter.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/log.h"
#include "media/companion.h"

#define PROGRAM "nodal-type"

static FILE *open_scratch(void)
{
	int fd = memfd_create(PROGRAM, MFD_CLOEXEC);
	FILE *file = fd < 0 ? NULL : fdopen(fd, "w+");
	if (fd >= 0 && !file)
		close(fd);
	return file;
}

static bool write_orders(const struct lettering *letterings, int count, FILE *orders)
{
	for (const struct lettering *order = letterings; order < letterings + count; order++) {
		fwrite(&order->style, sizeof order->style, 1, orders);
		fprintf(orders, "%s%c%s%c", order->family ? order->family : "", 0, order->text, 0);
	}
	return !ferror(orders) && fseek(orders, 0, SEEK_SET) == 0;
}

/* Returns what went wrong, or NULL. */
static const char *run(FILE *orders, FILE *answers)
{
	char path[PATH_MAX];
	if (!companion_find(PROGRAM, path))
		return "it is not installed beside nodal";
	struct companion_streams streams = { fileno(orders), fileno(answers), STDERR_FILENO };
	pid_t child;
	int error = companion_start(path, streams, &child);
	if (error)
		return strerror(error);
	int status = 0;
	TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
	if (WIFSIGNALED(status))
		return WTERMSIG(status) == SIGALRM ? "it took too long" : "it crashed";
	return WEXITSTATUS(status) ? "it failed; is any font installed?" : NULL;
}

static bool read_answer(FILE *answers, struct size box, struct set_type *result)
{
	struct type_answer answer;
	if (fread(&answer, sizeof answer, 1, answers) != 1 || answer.size.width < 1 ||
	    answer.size.height < 1 || answer.size.width > box.width ||
	    answer.size.height > box.height)
		return false;
	size_t bytes = (size_t)answer.size.width * answer.size.height;
	*result = (struct set_type){ { answer.size, malloc(bytes) },
				     answer.frame,
				     answer.capital_height,
				     answer.missing,
				     answer.reads_from_right };
	return result->mask.coverage && fread(result->mask.coverage, bytes, 1, answers) == 1;
}

static const char *exchange(const struct lettering *letterings, int count, struct set_type *results,
			    FILE *orders, FILE *answers)
{
	if (!orders || !answers || !write_orders(letterings, count, orders))
		return strerror(errno);
	const char *problem = run(orders, answers);
	if (problem)
		return problem;
	bool whole = fseek(answers, 0, SEEK_SET) == 0;
	for (int i = 0; whole && i < count; i++)
		whole = read_answer(answers, letterings[i].style.box, &results[i]);
	return whole ? NULL : "its answer cannot be read";
}

bool typesetter_set(const struct lettering *letterings, int count, struct set_type *results)
{
	/* A clock asks again every minute, and once is enough to say it. */
	static atomic_bool failing;
	memset(results, 0, count * sizeof *results);
	FILE *orders = open_scratch(), *answers = open_scratch();
	const char *problem = exchange(letterings, count, results, orders, answers);
	if (orders)
		fclose(orders);
	if (answers)
		fclose(answers);
	if (!atomic_exchange(&failing, problem != NULL) && problem)
		log_warning(PROGRAM ": %s; the picture goes on without text", problem);
	for (int i = 0; problem && i < count; i++) {
		free(results[i].mask.coverage);
		results[i] = (struct set_type){ 0 };
	}
	return !problem;
}

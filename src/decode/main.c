/* nodal-decode: reads one picture for nodal, which talks to it as media/decoder.h describes. */
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "base/niceness.h"
#include "decode/load.h"
#include "decode/mount.h"

#define MOST_MEMORY ((rlim_t)1536 << 20)

static void limit_memory(void)
{
	struct sysinfo machine = { 0 };
	struct rlimit limit = { 0 };
	sysinfo(&machine);
	getrlimit(RLIMIT_DATA, &limit);
	rlim_t share = (rlim_t)machine.totalram * machine.mem_unit / 3 * 2;
	limit.rlim_cur = MIN(limit.rlim_cur, MIN(share, MOST_MEMORY));
	setrlimit(RLIMIT_DATA, &limit);
	/* What one thread has freed must be there for the next, or it counts twice. */
	mallopt(M_ARENA_MAX, 1);

	/* Should memory run out all the same, the kernel is to take this process and no other. */
	FILE *score = fopen("/proc/self/oom_score_adj", "w");
	if (score) {
		fputs("1000", score);
		fclose(score);
	}
}

static void give_way(void)
{
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	give_way_to_frames();
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
	limit_memory();
}

static bool start_vips(const char *program)
{
	/* Some loaders need the whole picture at once, and a card is no place for it. */
	setenv("VIPS_DISC_THRESHOLD", "100g", true);
	if (VIPS_INIT(program))
		return false;
	/* Each further thread holds more rows. */
	vips_concurrency_set(1);
	vips_cache_set_max(0);
	return true;
}

static struct decode_exchange *map_exchange(void)
{
	struct stat status;
	if (fstat(STDIN_FILENO, &status) != 0 || status.st_size < DECODE_PIXELS_AT)
		return NULL;
	struct decode_exchange *exchange = mmap(
		NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, STDIN_FILENO, 0);
	return exchange != MAP_FAILED && decode_bytes(&exchange->order) == (size_t)status.st_size
		       ? exchange
		       : NULL;
}

int main(int argc, char **argv)
{
	struct decode_exchange *exchange = argc == 1 ? map_exchange() : NULL;
	if (!exchange) {
		fputs("nodal-decode reads pictures for nodal, and has no use of its own.\n",
		      stderr);
		return 2;
	}
	give_way();
	const struct decode_order *order = &exchange->order;
	struct decode_answer *answer = &exchange->answer;
	VipsImage *image = start_vips(argv[0]) ? load_picture(order, answer) : NULL;
	if (image)
		answer->size = mount_picture(image, order, (uint8_t *)exchange + DECODE_PIXELS_AT);
	/* A hundred libraries have nothing to put away. */
	_exit(image ? EXIT_SUCCESS : EXIT_FAILURE);
}

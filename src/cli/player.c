#include "cli/player.h"

#include <stdlib.h>
#include <time.h>

#include "base/log.h"
#include "base/maths.h"
#include "media/library.h"
#include "media/studio.h"
#include "output/display_settings.h"

#define ROW_ALIGNMENT 64

struct waiting_job {
	struct job *job;
	int64_t due_us;
	STAILQ_ENTRY(waiting_job) link;
};

int64_t cpu_time_ns(void)
{
	struct timespec time;
	clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
	return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

/* Those who count instructions know a job by this name. */
__attribute__((noinline)) static void run_job(struct player *player, struct job *job)
{
	int64_t start_ns = cpu_time_ns();
	if (!job->released)
		job->run(job);
	job_complete(job);
	player->job_cpu_ns += cpu_time_ns() - start_ns;
}

static void submit_job(struct job_runner *runner, struct job *job)
{
	struct player *player = (struct player *)runner;
	struct waiting_job *waiting = malloc(sizeof *waiting);
	if (!waiting) {
		run_job(player, job);
		return;
	}
	*waiting = (struct waiting_job){ job, .due_us = player->now_us + player->job_time_us };
	STAILQ_INSERT_TAIL(&player->jobs, waiting, link);
}

/* Returns whether there were any. */
static bool run_jobs_due(struct player *player, int64_t time_us)
{
	bool any = false;
	struct waiting_job *waiting;
	while ((waiting = STAILQ_FIRST(&player->jobs)) && waiting->due_us <= time_us) {
		STAILQ_REMOVE_HEAD(&player->jobs, link);
		run_job(player, waiting->job);
		free(waiting);
		any = true;
	}
	return any;
}

/* Pictures take no scene time, and are no part of any frame's cost. Returns whether any came. */
static bool wait_for_pictures(struct player *player)
{
	if (!library_is_busy(player->library))
		return false;
	int64_t start_ns = cpu_time_ns();
	library_wait(player->library);
	player->job_cpu_ns += cpu_time_ns() - start_ns;
	return true;
}

static void feed_events_due(struct player *player)
{
	const struct script *script = &player->script;
	while (player->next_cue < script->count &&
	       script->cues[player->next_cue].time_us <= player->now_us)
		show_event(player->show, &script->cues[player->next_cue++].event);
}

static void renew_if_stale(struct player *player)
{
	if (!show_is_stale(player->show))
		return;
	struct show_setup setup = player->setup;
	setup.place = show_place(player->show);
	setup.local_us += player->now_us;
	struct show *renewed = show_create(&setup);
	if (renewed) {
		show_destroy(player->show);
		player->show = renewed;
	}
}

/* A scene would take a longer step for a stall, so slow rates take several. */
static bool step_to(struct player *player, int64_t time_us)
{
	bool changed;
	do {
		renew_if_stale(player);
		int64_t elapsed_us = sooner(time_us - player->now_us, SCENE_LONGEST_STEP);
		player->now_us += elapsed_us;
		run_jobs_due(player, player->now_us);
		feed_events_due(player);
		changed = show_step(player->show, elapsed_us);
		while (wait_for_pictures(player) || run_jobs_due(player, player->now_us))
			changed = show_step(player->show, 0);
	} while (player->now_us < time_us);
	return changed;
}

/* From the count, not by adding up, so that rounding never drifts. */
static int64_t tick_time_us(const struct player *player, int64_t tick)
{
	const int64_t rate = player->rate_millihz, kilosecond = 1000 * SECOND;
	return tick / rate * kilosecond + tick % rate * kilosecond / rate;
}

static int64_t next_news_us(const struct player *player)
{
	const struct script *script = &player->script;
	const struct waiting_job *job = STAILQ_FIRST(&player->jobs);
	int64_t rest_us = show_rest_us(player->show);
	int64_t news_us = rest_us < NEVER - player->now_us ? player->now_us + rest_us : NEVER;
	if (player->next_cue < script->count)
		news_us = sooner(news_us, script->cues[player->next_cue].time_us);
	return job ? sooner(news_us, job->due_us) : news_us;
}

/* As the daemon does, it sleeps while the show rests, and lets all that time pass in one step. */
bool player_step(struct player *player)
{
	int64_t time_us = tick_time_us(player, ++player->tick) + player->offset_us;
	if (time_us < player->wake_us)
		return false;
	int64_t last_us = tick_time_us(player, player->tick - 1) + player->offset_us;
	if (last_us > player->now_us) {
		show_step(player->show, last_us - player->now_us);
		player->now_us = last_us;
	}
	bool changed = step_to(player, time_us);
	player->wake_us = changed || show_is_stale(player->show) ? 0 : next_news_us(player);
	return changed;
}

void player_seek(struct player *player, int64_t time_us)
{
	step_to(player, 0);
	while (tick_time_us(player, player->tick + 1) <= time_us)
		player_step(player);
	player->offset_us = time_us - player->now_us;
	if (player->offset_us > 0)
		step_to(player, time_us);
}

static bool allocate_buffer(struct buffer *buffer, struct size size)
{
	size_t pitch = round_up(size.width * 4, ROW_ALIGNMENT);
	void *pixels = aligned_alloc(ROW_ALIGNMENT, pitch * size.height);
	bool made = pixels && buffer_init(buffer, pixels, size, pitch);
	buffer->pixels = pixels;
	return made;
}

static struct show_setup setup_for(struct player *player, const struct invocation *invocation)
{
	const struct display_settings *display =
		settings_values(invocation->settings, &display_section);
	struct view view = view_make(invocation->offline.panel, display->rotate);
	view.mode = (struct view_mode){ view.panel, invocation->offline.rate_millihz };
	return (struct show_setup){
		.settings = invocation->settings,
		.jobs = &player->runner,
		.studio = &media_studio,
		.albums = library_source(player->library),
		.scene = invocation->scene,
		.local_us = invocation->offline.date_us,
		.view = view,
		.age_us = invocation->offline.age_us,
		.seed = invocation->seed,
		.isa = invocation->isa,
		.threads = invocation->threads,
	};
}

enum exit_status player_init(struct player *player, const struct invocation *invocation,
			     int buffer_count)
{
	const struct offline_options *options = &invocation->offline;
	const struct show_settings *show = settings_values(invocation->settings, &show_section);
	*player = (struct player){
		.runner = { submit_job },
		.jobs = STAILQ_HEAD_INITIALIZER(player->jobs),
		.job_time_us = show->motion == MOTION_REDUCED ? 0 : PLAYER_JOB_TIME,
		.rate_millihz = options->rate_millihz,
	};
	if (options->events_path && !script_init(&player->script, options->events_path))
		return EXIT_BAD_USAGE;
	player->library = library_create(&(struct library_setup){ .watches = false });
	if (player->library) {
		player->setup = setup_for(player, invocation);
		player->show = show_create(&player->setup);
	}

	bool made = player->show;
	for (int i = 0; made && i < buffer_count; i++)
		made = allocate_buffer(&player->buffers[i], options->panel);
	const struct display_settings *display =
		settings_values(invocation->settings, &display_section);
	if (display->depth == DEPTH_16)
		player->buffers[0].format = player->buffers[1].format = FORMAT_RGB565;
	if (made)
		return EXIT_DONE;
	log_error("out of memory for a picture of %dx%d", options->panel.width,
		  options->panel.height);
	return EXIT_FAILED;
}

void player_finish(struct player *player)
{
	if (player->show)
		show_destroy(player->show);
	library_destroy(player->library);
	run_jobs_due(player, NEVER);
	script_finish(&player->script);
	for (int i = 0; i < COUNT_OF(player->buffers); i++) {
		free(player->buffers[i].pixels);
		buffer_finish(&player->buffers[i]);
	}
}

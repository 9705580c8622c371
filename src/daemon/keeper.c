#include "daemon/keeper.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/log.h"
#include "base/setting_problem.h"
#include "daemon/all_settings.h"
#include "daemon/clock.h"
#include "daemon/service_folders.h"
#include "daemon/worker.h"
#include "media/new_file.h"

#define LAST_GOOD "last-good.conf"
/* Editors save in several steps. */
#define SAVING (200 * MILLISECOND)

struct keeper {
	sd_event *loop;
	struct config_origin origin;
	struct hook changed;
	struct settings *settings;
	/* Of the file as it was last read, good or bad. */
	struct stat last_status;
	bool file_is_bad;
	struct logged_problem problem;
	struct job_runner *writer;
	/* On its folder, and on that of the file that it is a link to. */
	sd_event_source *watches[2];
	sd_event_source *saved_alarm;
};

struct keeping {
	struct job job;
	char text[];
};

static bool holds_already(const char *path, const char *text)
{
	struct text_file kept;
	if (access(path, F_OK) != 0 || !text_file_init(&kept, path, CONFIG_LIMIT_MIB))
		return false;
	bool same = strcmp(kept.text, text) == 0;
	text_file_finish(&kept);
	return same;
}

static void write_last_good(struct job *job)
{
	const char *text = ((struct keeping *)job)->text;
	struct service_path path = state_path(LAST_GOOD);
	struct new_file file;
	if (!*path.text || holds_already(path.text, text))
		return;
	if (new_file_open(&file, path.text)) {
		fputs(text, file.stream);
		if (new_file_keep(&file))
			return;
	}
	log_warning("cannot keep a copy of the settings in %s: %s", path.text, strerror(errno));
}

static void free_job(struct job *job)
{
	free(job);
}

/* By a job, as a memory card can take a second over it. */
static void keep_as_last_good(struct keeper *keeper, const char *text)
{
	size_t size = strlen(text) + 1;
	struct keeping *keeping = calloc(1, sizeof *keeping + size);
	if (!keeping)
		return;
	keeping->job = (struct job){ write_last_good, .destroy = free_job };
	memcpy(keeping->text, text, size);
	job_submit_and_forget(keeper->writer, &keeping->job);
}

/* With no file, the defaults. Returns NULL, having logged why, if there is a mistake. */
static struct settings *settings_from(const struct text_file *file)
{
	struct settings *settings = all_settings_create();
	if (!settings)
		log_error("out of memory for the settings");
	if (!settings || !file || config_read_text(settings, *file))
		return settings;
	settings_destroy(settings);
	return NULL;
}

/* Keeps the earliest error that the log still has. */
static void note_problem(struct keeper *keeper, bool bad, uint64_t first_logged)
{
	keeper->file_is_bad = bad;
	for (uint64_t i = first_logged; bad && i < log_problem_count(); i++)
		if (log_recall(i, &keeper->problem) && keeper->problem.is_error)
			return;
}

static struct settings *read_file(struct keeper *keeper)
{
	uint64_t first_logged = log_problem_count();
	struct settings *settings = NULL;
	struct text_file file;
	stat(keeper->origin.path, &keeper->last_status);
	if (config_is_absent(&keeper->origin)) {
		settings = settings_from(NULL);
	} else if (text_file_init(&file, keeper->origin.path, CONFIG_LIMIT_MIB)) {
		settings = settings_from(&file);
		if (settings)
			keep_as_last_good(keeper, file.text);
		text_file_finish(&file);
	}
	note_problem(keeper, !settings, first_logged);
	return settings;
}

static struct settings *read_last_good(const struct keeper *keeper)
{
	struct service_path path = state_path(LAST_GOOD);
	struct settings *settings = NULL;
	struct text_file file;
	if (access(path.text, F_OK) == 0 && text_file_init(&file, path.text, CONFIG_LIMIT_MIB)) {
		/* Relative paths start where the original is. */
		file.path = keeper->origin.path;
		settings = settings_from(&file);
		text_file_finish(&file);
	}
	log_error("starting with %s instead", settings ? "the last good settings" : "the defaults");
	return settings ? settings : settings_from(NULL);
}

/* Takes the settings over, whether or not they are valid. */
static bool adopt(struct keeper *keeper, struct settings *settings, bool valid)
{
	settings_destroy(valid ? keeper->settings : settings);
	if (valid)
		keeper->settings = settings;
	return valid;
}

static int on_folder_changed(sd_event_source *source, const struct inotify_event *event, void *data)
{
	(void)source, (void)event;
	struct keeper *keeper = data;
	alarm_set(keeper->saved_alarm, monotonic_us() + SAVING);
	return 0;
}

static void watch_file(struct keeper *keeper)
{
	char *paths[] = { strdup(keeper->origin.path), realpath(keeper->origin.path, NULL) };
	for (int i = 0; i < 2; i++) {
		sd_event_source *before = keeper->watches[i];
		keeper->watches[i] = NULL;
		const char *folder = paths[i] ? dirname(paths[i]) : NULL;
		/* Or /dev/null would have it woken by whoever uses any device. */
		if (folder && strcmp(folder, "/dev") != 0)
			sd_event_add_inotify(keeper->loop, &keeper->watches[i], folder,
					     IN_CLOSE_WRITE | IN_MOVED_TO | IN_ATTRIB | IN_CREATE,
					     on_folder_changed, keeper);
		sd_event_source_disable_unref(before);
		free(paths[i]);
	}
}

bool keeper_reload(struct keeper *keeper)
{
	struct settings *settings = read_file(keeper);
	uint64_t first_logged = log_problem_count();
	bool valid = settings && config_assign_all(settings, keeper->origin.assignments);
	if (settings)
		note_problem(keeper, !valid, first_logged);
	if (adopt(keeper, settings, valid))
		log_info("the settings are reloaded");
	else
		log_warning("the running settings stay");
	watch_file(keeper);
	hook_call(keeper->changed);
	return valid;
}

/* Only a file that is there, whole and different counts as saved. */
static int on_saved(sd_event_source *source, uint64_t at_us, void *data)
{
	(void)source, (void)at_us;
	struct keeper *keeper = data;
	struct stat status;
	if (stat(keeper->origin.path, &status) != 0 || !S_ISREG(status.st_mode))
		return 0;
	bool same =
		status.st_ino == keeper->last_status.st_ino &&
		memcmp(&status.st_ctim, &keeper->last_status.st_ctim, sizeof status.st_ctim) == 0;
	if (!same)
		keeper_reload(keeper);
	return 0;
}

bool keeper_assign(struct keeper *keeper, const char *assignment, struct setting_problem *problem)
{
	struct settings *settings = settings_copy(keeper->settings);
	if (!settings)
		problem_add(problem, "out of memory for the settings");
	if (!adopt(keeper, settings, settings && config_assign(settings, assignment, problem)))
		return false;
	hook_call(keeper->changed);
	return true;
}

static void ignore(void *data)
{
	(void)data;
}

struct keeper *keeper_create(sd_event *loop, const struct config_origin *origin,
			     struct hook changed, bool *misused)
{
	*misused = false;
	struct keeper *keeper = calloc(1, sizeof *keeper);
	if (!keeper)
		return NULL;
	*keeper = (struct keeper){
		.loop = loop,
		.origin = *origin,
		.changed = changed,
		.writer = worker_create(loop, ignore, NULL),
		.saved_alarm = alarm_create(loop, on_saved, keeper),
	};
	if (keeper->writer && keeper->saved_alarm) {
		watch_file(keeper);
		keeper->settings = read_file(keeper);
		if (!keeper->settings)
			keeper->settings = read_last_good(keeper);
	}
	*misused = keeper->settings && !config_assign_all(keeper->settings, origin->assignments);
	if (keeper->settings && !*misused)
		return keeper;
	keeper_destroy(keeper);
	return NULL;
}

void keeper_destroy(struct keeper *keeper)
{
	if (!keeper)
		return;
	for (int i = 0; i < 2; i++)
		sd_event_source_disable_unref(keeper->watches[i]);
	sd_event_source_disable_unref(keeper->saved_alarm);
	worker_destroy(keeper->writer);
	settings_destroy(keeper->settings);
	free(keeper);
}

const struct settings *keeper_settings(const struct keeper *keeper)
{
	return keeper->settings;
}

const char *keeper_problem(const struct keeper *keeper)
{
	return keeper->file_is_bad ? keeper->problem.text : NULL;
}

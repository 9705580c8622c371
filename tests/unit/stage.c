#include "stage.h"

#include <stdio.h>

#include "daemon/all_settings.h"
#include "testing.h"

#define PADDING 20

struct settings *settings_with(const char *lines)
{
	struct settings *settings = all_settings_create();
	assert_non_null(settings);
	char section[32], key[32], value[128];
	for (int used = 0; lines && sscanf(lines, " %31[^.].%31[^=]=%127[^\n]%n", section, key,
					   value, &used) == 3;
	     lines += used) {
		struct setting_problem problem;
		if (!settings_set(settings, section, key, value, &problem))
			fail_msg("%s", problem.text);
	}
	return settings;
}

void test_buffer_init(struct buffer *buffer, struct size size)
{
	size_t pitch = 4 * size.width + PADDING;
	void *pixels = malloc(pitch * size.height);
	assert_true(pixels && buffer_init(buffer, pixels, size, pitch));
	memset(buffer->pixels, 0x5a, pitch * size.height);
}

void test_buffer_finish(struct buffer *buffer)
{
	for (int y = 1; y <= buffer->size.height; y++)
		for (int i = 1; i <= PADDING; i++)
			assert_int_equal(buffer->pixels[y * buffer->pitch - i], 0x5a);
	free(buffer->pixels);
	buffer_finish(buffer);
}

uint32_t pixel_at(const struct buffer *buffer, int x, int y)
{
	return ((const uint32_t *)(buffer->pixels + y * buffer->pitch))[x] & 0xffffff;
}

int buffers_differ(const struct buffer *a, const struct buffer *b)
{
	int count = 0;
	for (int y = 0; y < a->size.height; y++)
		for (int x = 0; x < a->size.width; x++)
			count += pixel_at(a, x, y) != pixel_at(b, x, y);
	return count;
}

static void submit(struct job_runner *runner, struct job *job)
{
	struct stage *stage = (struct stage *)runner;
	job->next = stage->jobs;
	stage->jobs = job;
}

void stage_finish_jobs(struct stage *stage)
{
	while (stage->jobs) {
		struct job *job = stage->jobs;
		stage->jobs = job->next;
		if (!job->released)
			job->run(job);
		job_complete(job);
	}
}

static const struct scene_type *scene_named(const char *name)
{
	for (int i = 0; name && scene_types[i]; i++)
		if (strcmp(scene_types[i]->section->name, name) == 0)
			return scene_types[i];
	assert_null(name);
	return NULL;
}

const char *scene_after(const char *name)
{
	const struct scene_type *const *next = scene_types;
	while (name && *next++ != scene_named(name))
		continue;
	return *next ? (*next)->section->name : NULL;
}

void stage_init(struct stage *stage, struct stage_setup setup)
{
	*stage = (struct stage){
		.runner = { submit },
		.slow_jobs = setup.slow_jobs,
		.settings = settings_with(setup.settings),
		.view = view_make(setup.panel, setup.rotation),
	};
	stage->show = show_create(&(struct show_setup){
		.settings = stage->settings,
		.jobs = &stage->runner,
		.albums = setup.albums,
		.studio = setup.studio,
		.local_us = setup.local_us,
		.scene = scene_named(setup.scene),
		.view = stage->view,
		.seed = 2718,
		.isa = setup.isa ? *setup.isa : isa_best(),
		.threads = max_int(setup.threads, 1),
	});
	assert_non_null(stage->show);
	test_buffer_init(&stage->buffers[0], setup.panel);
	test_buffer_init(&stage->buffers[1], setup.panel);
}

void stage_finish(struct stage *stage)
{
	show_destroy(stage->show);
	stage_finish_jobs(stage);
	settings_destroy(stage->settings);
	test_buffer_finish(&stage->buffers[0]);
	test_buffer_finish(&stage->buffers[1]);
}

bool stage_play(struct stage *stage, int64_t time_us)
{
	bool changed = false;
	for (; time_us > 0; time_us -= FRAME) {
		if (!stage->slow_jobs)
			stage_finish_jobs(stage);
		changed = show_step(stage->show, sooner(time_us, FRAME));
	}
	return changed;
}

const struct buffer *stage_draw(struct stage *stage)
{
	stage->front = !stage->front;
	stage->written = show_draw(stage->show, &stage->buffers[stage->front]);
	return &stage->buffers[stage->front];
}

struct event event_at(enum event_type type, double x, double y)
{
	return (struct event){ type,
			       .position = { (int)(x * POSITION_MAX), (int)(y * POSITION_MAX) } };
}

void stage_send(struct stage *stage, struct event event)
{
	show_event(stage->show, &event);
}

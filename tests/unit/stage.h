/* A show on a panel in memory, for tests that look at the picture. */
#pragma once

#include "show/show.h"

#define FRAME (SECOND / 60)

/* The name of the first scene after NULL, and NULL after the last. */
const char *scene_after(const char *name);
#define FOR_EACH_SCENE(name) for (const char *(name) = NULL; ((name) = scene_after(name));)

struct stage_setup {
	/* NULL for the playlist. */
	const char *scene;
	struct size panel;
	enum rotation rotation;
	/* Lines of section.key=value. */
	const char *settings;
	/* Either 0 stands for the usual: the best instruction set, and one thread. */
	const enum isa *isa;
	int threads;
	/* Jobs wait for stage_finish_jobs(), and not just for the next step. */
	bool slow_jobs;
	struct album_source *albums;
	const struct studio *studio;
	int64_t local_us;
};

struct stage {
	struct job_runner runner;
	struct job *jobs;
	bool slow_jobs;
	struct settings *settings;
	struct view view;
	struct show *show;
	/* Drawn in turn; the rows are padded, and start as rubbish. */
	struct buffer buffers[2];
	int front;
	size_t written;
};

/* Every section, with those lines applied. */
struct settings *settings_with(const char *lines);

void stage_init(struct stage *stage, struct stage_setup setup);
void stage_finish(struct stage *stage);
void stage_finish_jobs(struct stage *stage);

/* In steps of a frame, without drawing. Returns whether the picture changed. */
bool stage_play(struct stage *stage, int64_t time_us);
const struct buffer *stage_draw(struct stage *stage);

/* At fractions of the picture, with finger 0. */
struct event event_at(enum event_type type, double x, double y);
void stage_send(struct stage *stage, struct event event);

void test_buffer_init(struct buffer *buffer, struct size size);
void test_buffer_finish(struct buffer *buffer);
uint32_t pixel_at(const struct buffer *buffer, int x, int y);
/* Counts the pixels that differ. */
int buffers_differ(const struct buffer *a, const struct buffer *b);

/* Somewhere to show frames: two buffers of one size, of which one is on view. */
#pragma once

#include "draw/buffer.h"
#include "output/problem.h"
#include "output/survey.h"

enum flip_state {
	/* errno tells why. The output is of no further use. */
	FLIP_FAILED,
	/* Neither buffer may be touched until output_read_flip() says otherwise. */
	FLIP_PENDING,
	/* The frame is on view, and the output did not wait for a refresh. */
	FLIP_DONE,
	/* The frame came on view with the refresh that began at `refreshed_at_us`. */
	FLIP_DONE_AT_REFRESH,
};

struct output;

struct output_type {
	/* It is a real screen, which may have a backlight or be a TV. */
	bool visible;
	/* There is only buffers[0], which is always on view and which the console draws in too. */
	bool shares_console;
	enum flip_state (*flip_to)(struct output *output, int buffer_index);
	/* Only for outputs with a `flip_fd`. */
	enum flip_state (*read_flip)(struct output *output);
	/* These two may be NULL. */
	bool (*is_current)(struct output *output);
	bool (*power_off)(struct output *output);
	void (*destroy)(struct output *output);
};

/* Embedded first in each kind of output. */
struct output {
	const struct output_type *type;
	/* Borrowed. The output adds to its history. */
	struct output_request *request;
	char name[96];
	/* As "/dev/dri/card1" or "/dev/fb0"; empty where there is none. */
	char device[DEVICE_PATH_SIZE];
	/* The N of /dev/dri/cardN, and the connector's id, which is 0 outside KMS. */
	unsigned card, connector;
	char connector_name[CONNECTOR_NAME_SIZE];
	/* A panel of the machine's own, and so the one that its backlight belongs to. */
	bool built_in;

	struct size mode_size;
	int refresh_millihz;
	/* As for a connector. */
	enum rotation orientation;
	/* As for a mode_choice: ask output_is_current() now and then. */
	bool provisional;
	/* The part of the mode within the margins, which is all that the buffers cover. */
	struct point corner;
	struct size size;

	/* Becomes readable when a pending flip ends; -1 if flips are never pending. */
	int flip_fd;
	/* On CLOCK_MONOTONIC. */
	int64_t refreshed_at_us;
	struct buffer buffers[2];
	int back_index;
};

/* A screen keeps its old picture until the first flip. Returns NULL and a problem on failure. */
struct output *output_create(struct output_request *request, struct output_problem *problem);
/* Gives the screen back to the console. */
void output_destroy(struct output *output);

/* How the picture lies on it, by the request's present settings. */
struct view output_view(const struct output *output);

/* The buffer to draw the next frame into. */
struct buffer *output_back_buffer(struct output *output);
/* Swaps the buffers. */
enum flip_state output_flip(struct output *output);
enum flip_state output_read_flip(struct output *output);

/* Stops the signal until the next flip. Returns false, with errno set, if the driver cannot. */
bool output_power_off(struct output *output);

/* Probes the screens. Returns whether output_create() would make the same output again. */
bool output_is_current(struct output *output);

/* For the kinds of output: lays a buffer within the margins of memory that holds the whole mode. */
bool output_init_buffer(struct output *output, int index, uint8_t *pixels, size_t pitch,
			enum pixel_format format);

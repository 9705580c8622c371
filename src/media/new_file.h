/* A file that appears whole or not at all, and until then leaves its predecessor alone. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct new_file {
	FILE *stream;
	char path[PATH_MAX];
	/* Where it grows. Empty for a pipe or a device, which is written directly. */
	char draft[PATH_MAX];
};

/* "-" is standard output. Like new_file_keep(), it sets errno when it returns false. */
bool new_file_open(struct new_file *file, const char *path);

/* One of these two closes it. The first fails if any write has. */
bool new_file_keep(struct new_file *file);
void new_file_discard(struct new_file *file);

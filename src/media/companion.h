/* The programs that nodal runs for work that it keeps out of its own process. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

struct companion_streams {
	int in, out, errors;
};

/* Looks in $NODAL_COMPANIONS, beside this program, and where `make install` puts them. */
bool companion_find(const char *name, char path[PATH_MAX]);

/* It gets no other descriptor. Returns an errno, or 0. */
int companion_start(const char *path, struct companion_streams streams, pid_t *pid);

#include "media/companion.h"

#include <libgen.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool lies_in(const char *folder, const char *below, const char *name, char path[PATH_MAX])
{
	return folder && snprintf(path, PATH_MAX, "%s/%s%s", folder, below, name) < PATH_MAX &&
	       access(path, F_OK) == 0;
}

bool companion_find(const char *name, char path[PATH_MAX])
{
	char self[PATH_MAX] = "";
	const char *folder =
		readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? dirname(self) : NULL;
	return lies_in(getenv("NODAL_COMPANIONS"), "", name, path) ||
	       lies_in(folder, "", name, path) || lies_in(folder, "../libexec/nodal/", name, path);
}

int companion_start(const char *path, struct companion_streams streams, pid_t *pid)
{
	posix_spawn_file_actions_t files;
	posix_spawn_file_actions_init(&files);
	posix_spawn_file_actions_adddup2(&files, streams.in, STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&files, streams.out, STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&files, streams.errors, STDERR_FILENO);
	/* libmosquitto's sockets are not closed on exec. */
	posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
	int error = posix_spawn(pid, path, &files, NULL, (char *[]){ (char *)path, NULL }, environ);
	posix_spawn_file_actions_destroy(&files);
	return error;
}

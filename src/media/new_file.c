#include "media/new_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Beside the file, since a rename cannot leave its file system. */
static bool name_draft(struct new_file *file, const char *path)
{
	/* A symbolic link stays, and what it leads to is replaced. */
	if (!realpath(path, file->path))
		snprintf(file->path, sizeof file->path, "%s", path);
	int folder_length = (int)(basename(file->path) - file->path);
	errno = ENAMETOOLONG;
	return snprintf(file->draft, sizeof file->draft, "%.*s.nodal-%d.part", folder_length,
			file->path, (int)gettid()) < (int)sizeof file->draft;
}

bool new_file_open(struct new_file *file, const char *path)
{
	*file = (struct new_file){ 0 };
	struct stat old;
	bool exists = stat(path, &old) == 0;
	if (strcmp(path, "-") == 0) {
		file->stream = stdout;
	} else if (exists && !S_ISREG(old.st_mode)) {
		file->stream = fopen(path, "we");
	} else if ((exists ? access(path, W_OK) == 0 : errno == ENOENT) && name_draft(file, path)) {
		/* A power cut may have left one, and each boot gives out much the same ids. */
		unlink(file->draft);
		file->stream = fopen(file->draft, "wxe");
		if (file->stream && exists)
			fchmod(fileno(file->stream), old.st_mode & ACCESSPERMS);
	}
	return file->stream;
}

static int close_stream(FILE *stream)
{
	return stream == stdout ? fflush(stream) : fclose(stream);
}

static void remove_draft(const struct new_file *file)
{
	int error = errno;
	if (file->draft[0])
		unlink(file->draft);
	errno = error;
}

bool new_file_keep(struct new_file *file)
{
	/* Without this, a power cut can leave the new name on an empty file. */
	bool stored = fflush(file->stream) == 0 && !ferror(file->stream) &&
		      (!file->draft[0] || fdatasync(fileno(file->stream)) == 0);
	if (close_stream(file->stream) == 0 && stored &&
	    (!file->draft[0] || rename(file->draft, file->path) == 0))
		return true;
	remove_draft(file);
	return false;
}

void new_file_discard(struct new_file *file)
{
	close_stream(file->stream);
	remove_draft(file);
}

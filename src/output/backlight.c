#include "output/backlight.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/fb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/maths.h"

struct backlight {
	int folder_fd;
	int most, found;
};

struct attribute {
	char text[CONNECTOR_NAME_SIZE];
};

/* Its first line. Empty, with errno set, if there is none. */
static struct attribute read_attribute(int folder_fd, const char *name)
{
	struct attribute attribute = { "" };
	int fd = openat(folder_fd, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0)
		return attribute;
	errno = ENODATA;
	if (read(fd, attribute.text, sizeof attribute.text - 1) > 0)
		attribute.text[strcspn(attribute.text, "\n")] = '\0';
	close(fd);
	return attribute;
}

/*
 * Raspberry Pi's kernel tells which connector a backlight is for. Of several ways to one backlight,
 * the kernel's documentation prefers the firmware's, and then the platform's.
 */
static int fitness_of(const char *folder, const char *connector)
{
	int fd = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
	if (fd < 0)
		return 0;
	struct attribute owner = read_attribute(fd, "display_name");
	struct attribute type = read_attribute(fd, "type");
	close(fd);
	if (strcmp(owner.text, connector) == 0)
		return 4;
	return strcmp(type.text, "firmware") == 0 ? 3 : strcmp(type.text, "platform") == 0 ? 2 : 1;
}

struct backlight_path backlight_find(const char *pattern, const struct output *output)
{
	struct backlight_path path = { "" };
	glob_t found = { 0 };
	if (output->built_in)
		glob(pattern, 0, NULL, &found);
	int best = 0;
	for (size_t i = 0; i < found.gl_pathc; i++) {
		int fitness = fitness_of(found.gl_pathv[i], output->connector_name);
		if (fitness > best) {
			best = fitness;
			snprintf(path.text, sizeof path.text, "%s", found.gl_pathv[i]);
		}
	}
	globfree(&found);
	return path;
}

/* Returns -1 with errno set. */
static int read_number(int folder_fd, const char *name)
{
	struct attribute digits = read_attribute(folder_fd, name);
	return *digits.text ? (int)strtol(digits.text, NULL, 10) : -1;
}

static bool write_number(int folder_fd, const char *name, int number)
{
	int fd = openat(folder_fd, name, O_WRONLY | O_TRUNC | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0)
		return false;
	bool written = dprintf(fd, "%d\n", number) > 0;
	close(fd);
	return written;
}

struct backlight *backlight_create(const char *folder)
{
	struct backlight *backlight = malloc(sizeof *backlight);
	int fd = backlight ? open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
	if (fd >= 0 && (backlight->most = read_number(fd, "max_brightness")) > 0 &&
	    (backlight->found = read_number(fd, "brightness")) >= 0 &&
	    faccessat(fd, "brightness", W_OK, 0) == 0) {
		backlight->folder_fd = fd;
		return backlight;
	}
	if (fd >= 0)
		close(fd);
	free(backlight);
	return NULL;
}

/* Some panels still glow at level 0, and some drivers ignore bl_power. */
static bool set_level(const struct backlight *backlight, int level)
{
	write_number(backlight->folder_fd, "bl_power",
		     level ? FB_BLANK_UNBLANK : FB_BLANK_POWERDOWN);
	return write_number(backlight->folder_fd, "brightness", level);
}

void backlight_destroy(struct backlight *backlight)
{
	if (!backlight)
		return;
	set_level(backlight, backlight->found ? backlight->found : backlight->most);
	close(backlight->folder_fd);
	free(backlight);
}

bool backlight_set(struct backlight *backlight, int percent)
{
	int level = (int)(((int64_t)backlight->most * percent + 50) / 100);
	return set_level(backlight, percent ? max_int(level, 1) : 0);
}

/* The picture in a memfd, so that another thread or process can take its time over the PNG. */
#pragma once

#include <stdio.h>

#include "base/view.h"

struct programme;

struct screenshot {
	/* The panel's pixels as XRGB8888, with no padding; -1 for none. */
	int fd;
	struct view view;
};

/* Each sets errno when it returns false. The PNG is upright. */
bool screenshot_take(struct screenshot *screenshot, const struct programme *programme);
bool screenshot_write_png(const struct screenshot *screenshot, FILE *stream);

void screenshot_finish(struct screenshot *screenshot);

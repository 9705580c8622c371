#include "daemon/control/screenshot.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "daemon/programme.h"
#include "media/png_writer.h"

static size_t byte_count(const struct screenshot *screenshot)
{
	return sizeof(uint32_t) * screenshot->view.panel.width * screenshot->view.panel.height;
}

static uint32_t *map(const struct screenshot *screenshot, int access)
{
	void *pixels = mmap(NULL, byte_count(screenshot), access, MAP_SHARED | MAP_POPULATE,
			    screenshot->fd, 0);
	return pixels == MAP_FAILED ? NULL : pixels;
}

static bool draw_into(const struct screenshot *screenshot, struct show *show, uint32_t *pixels)
{
	struct size panel = screenshot->view.panel;
	struct buffer buffer;
	if (!buffer_init(&buffer, pixels, panel, sizeof *pixels * panel.width))
		return false;
	show_draw_copy(show, &buffer);
	buffer_finish(&buffer);
	return true;
}

bool screenshot_take(struct screenshot *screenshot, const struct programme *programme)
{
	*screenshot = (struct screenshot){ memfd_create("screenshot", MFD_CLOEXEC),
					   programme_setup(programme)->view };
	bool sized = screenshot->fd >= 0 &&
		     ftruncate(screenshot->fd, (off_t)byte_count(screenshot)) == 0;
	uint32_t *pixels = sized ? map(screenshot, PROT_READ | PROT_WRITE) : NULL;
	bool drawn = pixels && draw_into(screenshot, programme_show(programme), pixels);
	if (pixels)
		munmap(pixels, byte_count(screenshot));
	if (!drawn)
		screenshot_finish(screenshot);
	return drawn;
}

static void set_upright(const struct view *view, const uint32_t *panel, uint32_t *picture)
{
	for (int y = 0; y < view->picture.height; y++) {
		for (int x = 0; x < view->picture.width; x++) {
			struct point from = view_to_panel(view, (struct point){ x, y });
			*picture++ = panel[from.y * view->panel.width + from.x];
		}
	}
}

bool screenshot_write_png(const struct screenshot *screenshot, FILE *stream)
{
	struct size size = screenshot->view.picture;
	uint32_t *panel = map(screenshot, PROT_READ), *picture = malloc(byte_count(screenshot));
	bool written = panel && picture;
	if (written) {
		set_upright(&screenshot->view, panel, picture);
		written = write_png(stream, &(struct buffer){ .pixels = (uint8_t *)picture,
							      .pitch = sizeof *picture * size.width,
							      .size = size });
	}
	if (panel)
		munmap(panel, byte_count(screenshot));
	free(picture);
	return written;
}

void screenshot_finish(struct screenshot *screenshot)
{
	if (screenshot->fd >= 0)
		close(screenshot->fd);
	screenshot->fd = -1;
}

#include "output/fbdev.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/maths.h"
#include "base/monotonic.h"
#include "output/choice.h"

#define USUAL_MILLIHZ 60000
#define LONGEST_COLDPLUG (90 * SECOND)

struct fbdev_output {
	struct output base;
	int fd;
	struct fb_var_screeninfo mode;
	uint8_t *mapping;
	size_t mapped_bytes;
	bool lit;
};

static bool lies_at(struct fb_bitfield field, unsigned offset, unsigned length)
{
	return field.offset == offset && field.length == length;
}

enum pixel_format fbdev_format(const struct fb_var_screeninfo *mode)
{
	for (enum pixel_format format = 0; format < FORMAT_COUNT && !mode->grayscale; format++) {
		unsigned bits = 8U * format_bytes(format);
		unsigned outer = bits == 16 ? 5 : 8, middle = bits == 16 ? 6 : 8;
		bool swapped = format_is_swapped(format);
		if (mode->bits_per_pixel == bits && lies_at(mode->green, outer, middle) &&
		    lies_at(swapped ? mode->red : mode->blue, 0, outer) &&
		    lies_at(swapped ? mode->blue : mode->red, outer + middle, outer))
			return format;
	}
	return FORMAT_COUNT;
}

/* Many drivers give no timings, or made-up ones. */
static int millihz_of(const struct fb_var_screeninfo *mode)
{
	double picoseconds =
		(double)mode->pixclock *
		(mode->left_margin + mode->xres + mode->right_margin + mode->hsync_len) *
		(mode->upper_margin + mode->yres + mode->lower_margin + mode->vsync_len);
	double millihz = picoseconds > 0 ? 1e15 / picoseconds : 0;
	return millihz >= 23000 && millihz <= USUAL_MILLIHZ ? (int)millihz : USUAL_MILLIHZ;
}

static enum flip_state fbdev_flip_to(struct output *output, int buffer_index)
{
	(void)buffer_index;
	struct fbdev_output *fbdev = (struct fbdev_output *)output;
	/* One that cannot blank refuses this too, and is lit already. */
	if (!fbdev->lit)
		ioctl(fbdev->fd, FBIOBLANK, FB_BLANK_UNBLANK);
	fbdev->lit = true;
	return FLIP_DONE;
}

/* Firmware framebuffers cannot blank, so it is made black first. */
static bool fbdev_power_off(struct output *output)
{
	struct fbdev_output *fbdev = (struct fbdev_output *)output;
	struct buffer *buffer = &output->buffers[0];
	for (int y = 0; y < buffer->size.height; y++)
		memset(buffer->pixels + y * buffer->pitch, 0,
		       (size_t)buffer->size.width * format_bytes(buffer->format));
	buffer_forget(buffer);
	fbdev->lit = false;
	return ioctl(fbdev->fd, FBIOBLANK, FB_BLANK_POWERDOWN) == 0;
}

static bool fbdev_is_current(struct output *output)
{
	struct fbdev_output *fbdev = (struct fbdev_output *)output;
	struct survey survey;
	struct screen_choice choice;
	struct output_problem problem;
	struct fb_var_screeninfo mode;
	survey_init(&survey, -1);
	screen_choose(&survey, output->request, &choice, &problem);
	bool current = choice.fbdev && strcmp(choice.fbdev->path, output->device) == 0 &&
		       ioctl(fbdev->fd, FBIOGET_VSCREENINFO, &mode) == 0 &&
		       memcmp(&mode, &fbdev->mode, offsetof(typeof(mode), nonstd)) == 0;
	survey_finish(&survey);
	return current;
}

static void fbdev_destroy(struct output *output)
{
	struct fbdev_output *fbdev = (struct fbdev_output *)output;
	if (fbdev->mapping) {
		fbdev_flip_to(output, 0);
		munmap(fbdev->mapping, fbdev->mapped_bytes);
	}
	if (fbdev->fd >= 0)
		close(fbdev->fd);
	free(fbdev);
}

static const struct output_type fbdev_type = {
	.visible = true,
	.shares_console = true,
	.flip_to = fbdev_flip_to,
	.is_current = fbdev_is_current,
	.power_off = fbdev_power_off,
	.destroy = fbdev_destroy,
};

static bool fail(const struct output *output, struct output_problem *problem)
{
	output_problem_set(problem, "%s: %s%s", output->name, strerror(errno),
			   errno == EACCES ? "; add this user to group video" : "");
	return false;
}

static bool is_drawable(const struct fb_var_screeninfo *mode,
			const struct fb_fix_screeninfo *memory)
{
	uint64_t row_end = ((uint64_t)mode->xoffset + mode->xres) * mode->bits_per_pixel / 8;
	return fbdev_format(mode) != FORMAT_COUNT && memory->type == FB_TYPE_PACKED_PIXELS &&
	       min_int((int)mode->xres, (int)mode->yres) >= VIEW_MIN_SIDE &&
	       max_int((int)mode->xres, (int)mode->yres) <= VIEW_MAX_SIDE &&
	       row_end <= memory->line_length &&
	       ((uint64_t)mode->yoffset + mode->yres) * memory->line_length <= memory->smem_len;
}

/*
 * While a PC's firmware framebuffer is open its memory stays reserved, and some drivers then fail
 * for good to take the card. So at boot they get their turn first.
 */
static bool may_block_a_driver(const struct fb_fix_screeninfo *memory)
{
	return (strcmp(memory->id, "VESA VGA") == 0 || strcmp(memory->id, "EFI VGA") == 0) &&
	       monotonic_us() < LONGEST_COLDPLUG && access("/run/udev/queue", F_OK) == 0;
}

static bool map(struct fbdev_output *fbdev, struct output_problem *problem)
{
	struct output *output = &fbdev->base;
	const struct fb_var_screeninfo *mode = &fbdev->mode;
	struct fb_fix_screeninfo memory;
	fbdev->fd = open(output->device, O_RDWR | O_CLOEXEC);
	if (fbdev->fd < 0 || ioctl(fbdev->fd, FBIOGET_VSCREENINFO, &fbdev->mode) != 0 ||
	    ioctl(fbdev->fd, FBIOGET_FSCREENINFO, &memory) != 0)
		return fail(output, problem);
	if (may_block_a_driver(&memory)) {
		output_problem_set(problem, "udev is still loading drivers");
		return false;
	}
	if (!is_drawable(mode, &memory)) {
		output_problem_set(problem,
				   "%s: cannot draw its %ux%u pixels of %u bits; choose a mode of "
				   "16, 24 or 32 bits with fbset or on the kernel's command line",
				   output->name, mode->xres, mode->yres, mode->bits_per_pixel);
		return false;
	}
	/* The mapping starts at a page, and the pixels need not. */
	size_t lead = memory.smem_start % sysconf(_SC_PAGESIZE), pitch = memory.line_length;
	fbdev->mapped_bytes = lead + memory.smem_len;
	void *mapping =
		mmap(NULL, fbdev->mapped_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fbdev->fd, 0);
	if (mapping == MAP_FAILED)
		return fail(output, problem);
	fbdev->mapping = mapping;
	output->mode_size = (struct size){ (int)mode->xres, (int)mode->yres };
	output->refresh_millihz = millihz_of(mode);
	uint8_t *top = fbdev->mapping + lead + mode->yoffset * pitch;
	memset(top, 0, mode->yres * pitch);
	return output_init_buffer(output, 0, top + mode->xoffset * mode->bits_per_pixel / 8, pitch,
				  fbdev_format(mode)) ||
	       fail(output, problem);
}

struct output *fbdev_output_create(const struct fbdev *device, struct output_request *request,
				   struct output_problem *problem)
{
	struct fbdev_output *fbdev = calloc(1, sizeof *fbdev);
	if (!fbdev) {
		output_problem_set(problem, "%s: %s", device->path, strerror(errno));
		return NULL;
	}
	struct output *output = &fbdev->base;
	*output = (struct output){ &fbdev_type, request, .flip_fd = -1 };
	snprintf(output->name, sizeof output->name, "%s", device->path);
	snprintf(output->device, sizeof output->device, "%s", device->path);
	if (map(fbdev, problem))
		return output;
	output_destroy(output);
	return NULL;
}

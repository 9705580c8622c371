#include "output/kms.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/duration.h"
#include "base/log.h"
#include "base/maths.h"
#include "draw/damage.h"
#include "output/framebuffer.h"

struct kms_output {
	struct output base;
	struct route route;
	struct mode_choice mode;
	struct framebuffer framebuffers[2];
	bool lit;
	/* Some drivers without atomic KMS can change buffers only by setting the mode again. */
	bool cannot_flip;
	enum flip_state flip;
	unsigned refresh_count;
};

static void on_flip(int fd, unsigned refresh_count, unsigned seconds, unsigned microseconds,
		    void *data)
{
	(void)fd;
	struct kms_output *kms = data;
	/* A driver that cannot see the screen refresh answers at once, and its count stays at 0. */
	kms->flip = refresh_count != kms->refresh_count ? FLIP_DONE_AT_REFRESH : FLIP_DONE;
	kms->refresh_count = refresh_count;
	kms->base.refreshed_at_us = seconds * SECOND + microseconds;
}

static enum flip_state kms_read_flip(struct output *output)
{
	struct kms_output *kms = (struct kms_output *)output;
	drmEventContext handlers = { .version = 2, .page_flip_handler = on_flip };
	kms->flip = FLIP_PENDING;
	return drmHandleEvent(kms->route.card_fd, &handlers) == 0 ? kms->flip : FLIP_FAILED;
}

/* Video memory may take both buffers and still have no room to show them. */
static enum flip_state fail_to_show(struct kms_output *kms)
{
	if (errno == ENOMEM || errno == ENOSPC || (errno == EINVAL && !kms->lit))
		mode_rule_out(&kms->mode, &kms->base.request->history);
	return FLIP_FAILED;
}

static bool flip_with_damage(struct kms_output *kms, int buffer_index)
{
	const struct output *output = &kms->base;
	struct rect clips[DAMAGE_MOST_RECTS];
	int count = 0;
	if (kms->route.damage_property)
		count = damage_between(&output->buffers[0], &output->buffers[1], output->corner,
				       clips);
	return route_flip(&kms->route, kms->framebuffers[buffer_index].id, clips, count, kms);
}

static enum flip_state kms_flip_to(struct output *output, int buffer_index)
{
	struct kms_output *kms = (struct kms_output *)output;
	if (kms->lit && !kms->cannot_flip) {
		if (flip_with_damage(kms, buffer_index))
			return FLIP_PENDING;
		if (kms->route.atomic || (errno != EINVAL && errno != ENOSYS))
			return fail_to_show(kms);
		kms->cannot_flip = true;
	}
	if (!route_light(&kms->route, kms->framebuffers[buffer_index].id))
		return fail_to_show(kms);
	kms->lit = true;
	/* A flip may have been on its way when the signal was stopped. */
	kms_read_flip(output);
	return FLIP_DONE;
}

static bool kms_power_off(struct output *output)
{
	struct kms_output *kms = (struct kms_output *)output;
	kms->lit = false;
	return route_darken(&kms->route);
}

static void take_mode(struct kms_output *kms, const struct mode_choice *mode)
{
	struct output_history *history = &kms->base.request->history;
	kms->mode = *mode;
	kms->base.provisional = mode->provisional;
	if (mode->provisional || mode->forced)
		return;
	memcpy(history->connector, kms->base.connector_name, sizeof history->connector);
	history->mode = mode->mode;
}

static bool kms_is_current(struct output *output)
{
	struct kms_output *kms = (struct kms_output *)output;
	struct survey survey;
	struct screen_choice choice;
	struct output_problem problem;
	survey_init(&survey, kms->route.card_fd);
	/* A card that has gone may have come back under the same name. */
	bool current =
		drmIsKMS(kms->route.card_fd) &&
		screen_choose(&survey, output->request, &choice, &problem) &&
		choice_keeps(&choice, output->device, output->connector_name, &kms->route.mode);
	if (current)
		take_mode(kms, &choice.mode);
	survey_finish(&survey);
	return current;
}

/* Once the card is closed, the kernel restores the console. */
static void kms_destroy(struct output *output)
{
	struct kms_output *kms = (struct kms_output *)output;
	for (int i = 0; i < COUNT_OF(kms->framebuffers); i++)
		framebuffer_finish(&kms->framebuffers[i], kms->route.card_fd);
	close(kms->route.card_fd);
	free(kms);
}

static const struct output_type kms_type = {
	.visible = true,
	.flip_to = kms_flip_to,
	.read_flip = kms_read_flip,
	.is_current = kms_is_current,
	.power_off = kms_power_off,
	.destroy = kms_destroy,
};

static bool add_buffer(struct kms_output *kms, int index, enum pixel_format format)
{
	struct framebuffer *framebuffer = &kms->framebuffers[index];
	return framebuffer_init(framebuffer, &kms->route, format) &&
	       output_init_buffer(&kms->base, index, framebuffer->pixels, framebuffer->pitch,
				  format);
}

static bool try_mode(struct kms_output *kms, const drmModeModeInfo *mode, enum pixel_format format,
		     struct output_problem *problem)
{
	struct output *output = &kms->base;
	kms->route.mode = *mode;
	output->mode_size = (struct size){ mode->hdisplay, mode->vdisplay };
	output->refresh_millihz = mode_millihz(mode);
	if (!add_buffer(kms, 0, format) || !add_buffer(kms, 1, format))
		output_problem_set(problem,
				   "%s: cannot make two %ux%u buffers: %s; set display.depth = 16, "
				   "or on a Raspberry Pi enlarge the CMA pool in config.txt",
				   output->name, mode->hdisplay, mode->vdisplay, strerror(errno));
	else if (!route_would_light(&kms->route, kms->framebuffers[0].id))
		output_problem_set(problem, "%s: the driver refuses %s: %s", output->name,
				   mode_text(mode).text, strerror(errno));
	else
		return true;
	for (int i = 0; i < COUNT_OF(kms->framebuffers); i++) {
		buffer_finish(&output->buffers[i]);
		framebuffer_finish(&kms->framebuffers[i], kms->route.card_fd);
		kms->framebuffers[i] = (struct framebuffer){ 0 };
	}
	return false;
}

static bool prepare(struct kms_output *kms, const struct screen_choice *choice,
		    struct output_problem *problem)
{
	struct output_request *request = kms->base.request;
	bool routed = route_find(&kms->route, choice->connector->drm);
	enum pixel_format format = framebuffer_format(&kms->route, request->settings->depth);
	if (!routed || format == FORMAT_COUNT) {
		output_problem_set(problem, "%s: the card has no %s for it; try another port",
				   kms->base.name, routed ? "RGB format" : "CRTC");
		return false;
	}
	struct mode_choice mode = choice->mode;
	while (!try_mode(kms, &mode.mode, format, problem)) {
		mode_rule_out(&mode, &request->history);
		mode = mode_choose(choice->connector, request);
		if (!mode.reason)
			return false;
		log_warning("%s; stepping down to %s", problem->text, mode_text(&mode.mode).text);
	}
	if (request->settings->mode.size.width && !mode.forced)
		log_warning("display.mode: %s cannot be given that mode", kms->base.name);
	if (request->settings->depth == DEPTH_16 && format_bytes(format) != 2)
		log_warning("display.depth: %s does not take 16 bits", kms->base.name);
	log_info("%s: %s, %s; %d bits, %s KMS", kms->base.name, mode_text(&mode.mode).text,
		 mode.reason, 8 * format_bytes(format), kms->route.atomic ? "atomic" : "legacy");
	take_mode(kms, &mode);
	return true;
}

static bool is_built_in(const drmModeConnector *connector)
{
	uint32_t type = connector->connector_type;
	return type == DRM_MODE_CONNECTOR_DSI || type == DRM_MODE_CONNECTOR_DPI ||
	       type == DRM_MODE_CONNECTOR_SPI || type == DRM_MODE_CONNECTOR_eDP ||
	       type == DRM_MODE_CONNECTOR_LVDS;
}

static unsigned card_number(int fd)
{
	struct stat node = { 0 };
	fstat(fd, &node);
	return minor(node.st_rdev);
}

struct output *kms_output_create(const struct screen_choice *choice, struct output_request *request,
				 struct output_problem *problem)
{
	const struct card *card = choice->card;
	const struct connector *connector = choice->connector;
	struct kms_output *kms = calloc(1, sizeof(*kms));
	/* A duplicate stays the card's master when the survey closes its own. */
	int fd = kms ? fcntl(card->fd, F_DUPFD_CLOEXEC, 0) : -1;
	if (fd < 0) {
		output_problem_set(problem, "%s: %s", card->path, strerror(errno));
		free(kms);
		return NULL;
	}
	struct output *output = &kms->base;
	*output = (struct output){ &kms_type,
				   request,
				   .card = card_number(fd),
				   .connector = connector->drm->connector_id,
				   .built_in = is_built_in(connector->drm),
				   .orientation = connector->orientation,
				   .flip_fd = fd };
	kms->route = (struct route){
		.card_fd = fd,
		.atomic = card->atomic && request->settings->modesetting != MODESETTING_LEGACY,
		.connector = output->connector,
	};
	snprintf(output->name, sizeof output->name, "%s of %s", connector->name, card->path);
	memcpy(output->device, card->path, sizeof output->device);
	memcpy(output->connector_name, connector->name, sizeof output->connector_name);
	if (prepare(kms, choice, problem))
		return output;
	output_destroy(output);
	return NULL;
}

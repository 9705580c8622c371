#include "output/choice.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* How far a screen is on the way to showing a picture. */
enum readiness { NO_CARD, NOTHING_CONNECTED, CANNOT_OPEN, NO_MODE, HELD, READY };

static const char *base_name(const char *path)
{
	return strrchr(path, '/') + 1;
}

/* As "HDMI-A-1", or with its card as /sys/class/drm has it. */
static bool is_named(const struct card *card, const struct connector *connector, const char *name)
{
	char full[DEVICE_PATH_SIZE + CONNECTOR_NAME_SIZE];
	snprintf(full, sizeof full, "%s-%s", base_name(card->path), connector->name);
	return word_is(span_of(name), connector->name) || word_is(span_of(name), full);
}

/* Composite video cannot tell whether anything is there. */
static bool may_be_connected(const struct connector *connector)
{
	const drmModeConnector *drm = connector->drm;
	return !connector->non_desktop &&
	       (drm->connection == DRM_MODE_CONNECTED ||
		(drm->connection == DRM_MODE_UNKNOWNCONNECTION && drm->count_modes > 0));
}

static enum readiness readiness_of(const struct screen_choice *choice)
{
	if (!choice->card || choice->card->state == CARD_WITHOUT_KMS)
		return NO_CARD;
	if (choice->card->state == CARD_UNOPENED)
		return CANNOT_OPEN;
	/* Only the master can probe, so what a held card says of its screens may be stale. */
	if (choice->card->state == CARD_HELD)
		return HELD;
	if (!choice->connector)
		return NOTHING_CONNECTED;
	return choice->mode.reason ? READY : NO_MODE;
}

/* Each trait outweighs all that follow it. */
static int64_t score_of(const struct screen_choice *choice, const struct output_history *history)
{
	int64_t score = 8 * choice->named + readiness_of(choice);
	if (!choice->connector)
		return score << 32;
	bool last_used = strcmp(choice->connector->name, history->connector) == 0;
	score = 2 * score + (choice->connector->drm->connection == DRM_MODE_CONNECTED);
	score = 2 * score + (!choice->mode.provisional || last_used);
	score = 2 * score + !(choice->mode.mode.flags & DRM_MODE_FLAG_INTERLACE);
	score = (score << 28) + mode_pixels(&choice->mode.mode);
	return 2 * score + last_used;
}

static void keep_better(struct screen_choice *best, const struct screen_choice *candidate,
			const struct output_history *history)
{
	if (score_of(candidate, history) > score_of(best, history))
		*best = *candidate;
}

static struct screen_choice choose_connector(const struct survey *survey,
					     const struct output_request *request)
{
	struct screen_choice best = { 0 };
	for (const struct card *card = survey->cards; card < survey->cards + survey->card_count;
	     card++) {
		keep_better(&best, &(struct screen_choice){ .card = card }, &request->history);
		for (int i = 0; i < card->connector_count; i++) {
			const struct connector *connector = &card->connectors[i];
			struct screen_choice candidate = {
				card, connector, mode_choose(connector, request),
				.named = is_named(card, connector, request->settings->connector)
			};
			if (may_be_connected(connector))
				keep_better(&best, &candidate, &request->history);
		}
	}
	return best;
}

static const struct fbdev *choose_fbdev(const struct survey *survey, const char *name,
					enum readiness cards)
{
	const struct fbdev *found = NULL;
	for (int i = survey->fbdev_count - 1; i >= 0; i--) {
		const struct fbdev *fbdev = &survey->fbdevs[i];
		if (word_is(span_of(name), base_name(fbdev->path)))
			return fbdev;
		if (cards == NO_CARD || (cards == NOTHING_CONNECTED && !fbdev->emulated))
			found = fbdev;
	}
	return found;
}

static void explain(const struct screen_choice *choice, struct output_problem *problem)
{
	const struct card *card = choice->card;
	switch (readiness_of(choice)) {
	case NO_CARD:
		output_problem_set(problem, "no card in /dev/dri drives a screen; on Raspberry "
					    "Pi OS, config.txt needs dtoverlay=vc4-kms-v3d");
		break;
	case NOTHING_CONNECTED:
		output_problem_set(problem, "no screen is connected; plug one in or switch it on");
		break;
	case CANNOT_OPEN:
		output_problem_set(problem, "%s: %s%s", card->path, strerror(card->open_errno),
				   card->open_errno == EACCES ? "; add this user to group video"
							      : "");
		break;
	case NO_MODE:
		output_problem_set(problem,
				   "%s: %s offers no usable mode; check its cable, or set "
				   "display.mode",
				   card->path, choice->connector->name);
		break;
	case HELD:
		output_problem_set(problem,
				   "%s: another program holds the screen; stop the desktop "
				   "(systemctl stop display-manager), the boot splash (plymouth "
				   "quit) or the other nodal, and nodal will take over",
				   card->path);
		problem->held = true;
		break;
	case READY:
		break;
	}
}

bool screen_choose(const struct survey *survey, const struct output_request *request,
		   struct screen_choice *choice, struct output_problem *problem)
{
	const char *name = request->settings->connector;
	*choice = choose_connector(survey, request);
	const struct fbdev *fbdev = choose_fbdev(survey, name, readiness_of(choice));
	if (fbdev) {
		*choice = (struct screen_choice){
			.fbdev = fbdev, .named = word_is(span_of(name), base_name(fbdev->path))
		};
		return true;
	}
	explain(choice, problem);
	return readiness_of(choice) == READY;
}

bool choice_keeps(const struct screen_choice *choice, const char *card_path,
		  const char *connector_name, const drmModeModeInfo *lit)
{
	return choice->connector && strcmp(choice->card->path, card_path) == 0 &&
	       strcmp(choice->connector->name, connector_name) == 0 &&
	       modes_match(&choice->mode.mode, lit) && !choice->connector->link_is_bad;
}

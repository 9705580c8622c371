#include "show/easel.h"

#include "base/log.h"
#include "base/memory.h"
#include "draw/fold.h"
#include "draw/renderer.h"
#include "show/overlay_design.h"
#include "show/scroll.h"

_Static_assert(OVERLAY_LAYERS + 2 <= MOST_LAYERS, "no room for the notice and the cursor");

/* Made by a job, as touching so much new memory would take longer than a frame. */
struct surfaces {
	struct job job;
	struct size size;
	struct buffer buffers[2];
	bool whole;
};

struct easel {
	struct view view;
	struct job_runner *jobs;
	struct renderer *renderer;
	struct fold *fold;
	struct surfaces *surfaces;
};

struct subject {
	const struct easel *easel;
	struct page page;
	const struct slide *slide;
	const struct layer *text, *notice, *cursor;
	bool on_surface;
	const struct palette *palette;
};

static void make_surfaces(struct job *job)
{
	struct surfaces *surfaces = (struct surfaces *)job;
	size_t pitch = slide_pitch(surfaces->size);
	surfaces->whole = true;
	for (int i = 0; i < 2; i++)
		surfaces->whole &= buffer_init(&surfaces->buffers[i],
					       calloc_aligned(surfaces->size.height, pitch),
					       surfaces->size, pitch) &&
				   surfaces->buffers[i].pixels;
	if (!surfaces->whole)
		log_warning("too little memory to fold scenes, so they are cut");
}

static void free_surfaces(struct job *job)
{
	struct surfaces *surfaces = (struct surfaces *)job;
	for (int i = 0; i < 2; i++) {
		free(surfaces->buffers[i].pixels);
		buffer_finish(&surfaces->buffers[i]);
	}
	free(surfaces);
}

struct easel *easel_create(const struct show_setup *setup)
{
	struct easel *easel = malloc(sizeof *easel);
	if (!easel)
		return NULL;
	*easel = (struct easel){
		.view = setup->view,
		.jobs = setup->jobs,
		.renderer = renderer_create(setup->view.panel, setup->isa, setup->threads),
		.fold = fold_create(&setup->view, slide_pitch(setup->view.panel), setup->isa),
	};
	if (easel->renderer && easel->fold)
		return easel;
	easel_destroy(easel);
	return NULL;
}

void easel_destroy(struct easel *easel)
{
	if (!easel)
		return;
	if (easel->surfaces)
		job_release(&easel->surfaces->job);
	fold_destroy(easel->fold);
	renderer_destroy(easel->renderer);
	free(easel);
}

struct crew *easel_crew(const struct easel *easel)
{
	return renderer_crew(easel->renderer);
}

static bool has_surfaces(const struct easel *easel)
{
	return easel->surfaces && easel->surfaces->job.finished && easel->surfaces->whole;
}

enum fold_readiness easel_prepare_fold(struct easel *easel, const struct sight *sight)
{
	if (sight->here.item->album && sight->other.item->album && sight->text == sight->other_text)
		return FOLD_READY;
	if (!easel->surfaces) {
		easel->surfaces = malloc(sizeof *easel->surfaces);
		if (!easel->surfaces)
			return FOLD_IMPOSSIBLE;
		*easel->surfaces = (struct surfaces){ { make_surfaces, .destroy = free_surfaces },
						      .size = easel->view.panel };
		easel->jobs->submit(easel->jobs, &easel->surfaces->job);
	}
	if (!easel->surfaces->job.finished)
		return FOLD_COMING;
	return has_surfaces(easel) ? FOLD_READY : FOLD_IMPOSSIBLE;
}

static void copy_slide(const struct slide *slide, struct size panel, struct band *band)
{
	for (int y = band->top; y < min_int(band->top + BAND_ROWS, panel.height); y++)
		memcpy(band->colours + band_offset(band, 0, y), slide->pixels + y * slide->pitch,
		       sizeof *band->colours * panel.width);
}

static void draw_band(const void *data, struct band *band)
{
	const struct subject *subject = data;
	const struct item *item = subject->page.item;
	if (!item)
		fold_draw(subject->easel->fold, band);
	else if (subject->slide)
		copy_slide(subject->slide, subject->easel->view.panel, band);
	else
		item->type->draw(item->scene, band);
}

/* Words that a notice would half cover are better left out. */
static bool gives_way(const struct layer *text, const struct layer *notice)
{
	struct size shared =
		notice ? rect_size(rect_overlap(text->bounds, notice->bounds)) : (struct size){ 0 };
	return shared.width > 0 && shared.height > 0;
}

static size_t draw(struct easel *easel, const struct subject *subject, struct buffer *buffer)
{
	struct picture picture = { subject->palette, draw_band, subject,
				   .still = subject->slide ? subject->slide->serial : 0,
				   .streams = !subject->page.item };
	for (int i = 0; subject->text && i < OVERLAY_LAYERS; i++)
		if (!gives_way(&subject->text[i], subject->notice))
			picture.layers[i] = &subject->text[i];
	picture.layers[OVERLAY_LAYERS] = subject->on_surface ? NULL : subject->notice;
	picture.layers[OVERLAY_LAYERS + 1] = subject->cursor;
	return renderer_draw(easel->renderer, &picture, buffer);
}

/* The subject comes with its layers. */
static size_t draw_page(struct easel *easel, struct page page, struct subject subject,
			struct buffer *buffer)
{
	subject.page = page;
	subject.slide = page_slide(page);
	subject.palette = &page.item->palette;
	if (!subject.slide)
		page.item->type->prepare(page.item->scene);
	return draw(easel, &subject, buffer);
}

/* Surface 0 is for the page that is here, and 1 for the other. */
static const uint8_t *pixels_of(struct easel *easel, const struct sight *sight, int surface)
{
	struct page page = surface ? sight->other : sight->here;
	const struct layer *text = surface ? sight->other_text : sight->text;
	if (sight->text == sight->other_text)
		text = NULL;
	const struct slide *slide = page_slide(page);
	if (slide && !(text && has_surfaces(easel)))
		return slide->pixels;
	struct buffer *buffer = &easel->surfaces->buffers[surface];
	if (surface || slide || !sight->frozen)
		draw_page(
			easel, page,
			(struct subject){ easel, .text = text, sight->notice, .on_surface = true },
			buffer);
	return buffer->pixels;
}

size_t easel_draw(struct easel *easel, const struct sight *sight, struct buffer *buffer)
{
	struct subject top = { easel, .text = sight->text, sight->notice, sight->cursor };
	if (!sight->position)
		return draw_page(easel, sight->here, top, buffer);

	const uint8_t *here = pixels_of(easel, sight, 0), *other = pixels_of(easel, sight, 1);
	int progress_q16 = sight->position / (PAGE / ONE_Q16);
	if (sight->position > 0)
		fold_set(easel->fold, here, other, progress_q16);
	else
		fold_set(easel->fold, other, here, ONE_Q16 + progress_q16);
	struct palette palette = sight->here.item->palette;
	palette.form = BAND_SOLID_COLOURS;
	top.palette = &palette;
	top.text = sight->text == sight->other_text ? sight->text : NULL;
	return draw(easel, &top, buffer);
}

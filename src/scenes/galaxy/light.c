#include "scenes/galaxy/light.h"

#include "draw/palette.h"
#include "draw/rays.h"
#include "scenes/detail.h"

/* Sizes and tones are given for this radius and this many particles a frame. */
#define USUAL_RADIUS 873
#define USUAL_SHED 15
/* The glares at which a spark starts to glow, and to show rays. */
#define GLOWING 780
#define RAYED 1500
/* Of this many sparks, fewer than one has rays at any moment. */
#define SPARKS_PER_RAYED 16

/* Light glows; ink is stippled over a wash. */
struct look {
	int brightest_haze, star_gain_q8, growth_q8;
	bool engraved;
};

static const struct look glowing = { 250, 256, 34, false }, inked = { 158, 460, 24, true };

/* The galaxy is about as bright at any size and with any number of particles. */
static void set_exposure(struct light *light, const struct lens *lens, int per_frame)
{
	const int64_t square = 2 * (int64_t)lens->long_radius * lens->short_radius;
	const int radius = (int)sqrt_int(square);
	const int room_q16 = progress_q16(square * USUAL_SHED, 0,
					  (int64_t)USUAL_RADIUS * USUAL_RADIUS * per_frame);
	/* Small pictures get stars that are large for them, or none would stand out. */
	light->zoom_q8 = 256 * (radius + max_int(radius, USUAL_RADIUS / 2)) / (2 * USUAL_RADIUS);
	light->star_gain_q8 = light->look->star_gain_q8 * (int)sqrt_int(room_q16) >> 8;
	light->exposure = (struct exposure){
		.finest_q8 =
			clamp_int(SPOT_FINEST * light->zoom_q8 >> 8, SPOT_FINEST, SPOT_STAMPED),
		.growth_q8 = light->zoom_q8 * light->look->growth_q8 >> 8,
		.cloud_gain = NEBULA_CLOUD_PER_FRAME / per_frame,
	};
}

bool light_init(struct light *light, const struct swarm *swarm, const struct lens *lens,
		const struct scene_setup *setup)
{
	/* The lens does the turning. */
	const struct view panel = view_make(setup->view.panel, ROTATE_0);
	const int per_frame = swarm->per_second / 60, sparks = swarm->batch_count * BATCH_SPARKS;
	*light = (struct light){ .look = theme_is_light(setup->theme) ? &inked : &glowing };
	set_exposure(light, lens, per_frame);
	return nebula_init(&light->nebula, lens, per_frame, setup->isa) &&
	       spots_init(&light->spots,
			  swarm->batch_count * BATCH_STARS + sparks + 2 * BRUSH_COUNT, &panel,
			  setup->isa) &&
	       lines_init(&light->lines, (sparks / SPARKS_PER_RAYED + BRUSH_COUNT) * ENGRAVED_RAYS,
			  &panel, setup->isa);
}

void light_finish(struct light *light)
{
	lines_finish(&light->lines);
	spots_finish(&light->spots);
	nebula_finish(&light->nebula);
}

static void add_halo(struct light *light, struct spot star, struct spot glow, int rays_q8)
{
	if (!light->look->engraved)
		spots_add_glow(&light->spots, glow);
	rays_add(&light->lines, star, rays_q8, max_int(SPOT_PIXEL, light->zoom_q8),
		 light->look->engraved);
}

static int spark_size_q8(const struct light *light, int glare)
{
	return (int)sqrt_int((uint64_t)glare << 14) * light->zoom_q8 >> 8;
}

/* Before the core a spark's glow would be a white lump, so it dies away there. */
static int glare_beside_core(const struct lens *lens, struct spot star, int glare)
{
	const struct point place_q16 =
		lens_unslant_q16(lens, (struct point){ star.x_q8 - lens->vanishing_q8.x,
						       star.y_q8 - lens->vanishing_q8.y });
	const int64_t x = place_q16.x, y = place_q16.y;
	return mix_q16(GLOWING, glare,
		       progress_q16((x * x + y * y) >> 16, ONE_Q16 / 50, ONE_Q16 / 8));
}

static void add_spark_halo(struct light *light, struct spot star, int whole_glare)
{
	const int glare = glare_beside_core(&light->exposure.lens, star, whole_glare);
	const int radius_q8 = spark_size_q8(light, glare);
	const int level = scale_q16(TONE_MAX, progress_q16(glare, GLOWING, 4 * GLOWING));
	star.level = TONE_MAX * 3 / 4;
	add_halo(light, star, (struct spot){ star.x_q8, star.y_q8, radius_q8, level },
		 2 * (radius_q8 - spark_size_q8(light, RAYED)));
}

static void add_orb(struct light *light, struct point place, int size_q16)
{
	const struct point at_q8 = lens_project_q8(&light->exposure.lens, place);
	const struct spot orb = { at_q8.x, at_q8.y, scale_q16(6 * light->zoom_q8, size_q16),
				  TONE_MAX };
	spots_add(&light->spots, &orb, 1);
	add_halo(light, orb,
		 (struct spot){ at_q8.x, at_q8.y, 14 * orb.radius_q8, TONE_MAX * 7 / 8 },
		 (light->look->engraved ? 7 : 13) * orb.radius_q8);
}

/* Returns how many stars of each batch show. */
static int set_gains(struct light *light, int detail_q16)
{
	int stars = 0;
	for (int i = 0; i < BATCH_STARS; i++) {
		const int share_q8 = detail_share_q8(i, BATCH_STARS, detail_q16);
		light->exposure.gains_q8[i] = light->star_gain_q8 * share_q8 >> 8;
		stars += share_q8 > 0;
	}
	return stars;
}

void light_prepare(struct light *light, const struct swarm *swarm, const struct brushes *brushes,
		   const struct lens *lens, int detail_q16)
{
	const int stars = set_gains(light, detail_q16);
	light->exposure.lens = *lens;
	spots_clear(&light->spots);
	lines_clear(&light->lines);

	add_orb(light, brushes->all[0].place, ONE_Q16);
	for (int i = ARM_COUNT; i < BRUSH_COUNT; i++)
		if (brushes->all[i].flow)
			add_orb(light, brushes->all[i].place,
				progress_q16(brushes->all[i].flow, 0, HAND_FLOW));

	for (int index = 0; index < swarm->batch_count; index++) {
		if (index + 1 < swarm->batch_count)
			fetch_batch(&swarm->batches[index + 1]);
		struct glimpse seen;
		swarm->kernels->project(&swarm->batches[index], &light->exposure, &seen);
		spots_add(&light->spots, seen.spots, stars);
		nebula_add(&light->nebula, &seen);
		for (int i = 0; i < BATCH_SPARKS; i++)
			if (seen.glare[i] > GLOWING)
				add_spark_halo(light, seen.spots[i], seen.glare[i]);
	}
	nebula_develop(&light->nebula, lens, light->look->brightest_haze);
}

void light_draw(const struct light *light, struct band *band)
{
	haze_draw(&light->nebula.haze, band);
	spots_draw(&light->spots, band);
	lines_draw(&light->lines, band);
}

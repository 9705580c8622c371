#include "scenes/scenes.h"

#include "scenes/atlas/atlas.h"
#include "scenes/constellation/constellation.h"
#include "scenes/flight/flight.h"
#include "scenes/galaxy/galaxy.h"
#include "scenes/sand/sand.h"
#include "scenes/test_card/test_card.h"
#include "scenes/warp/warp.h"

const struct scene_type *const scene_types[] = {
	&scene_sand,   &scene_atlas,  &scene_warp,      &scene_constellation,
	&scene_galaxy, &scene_flight, &scene_test_card, NULL,
};

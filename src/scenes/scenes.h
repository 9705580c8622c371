/* The table of scenes. */
#pragma once

#include "scenes/scene.h"

/* It ends with NULL. */
extern const struct scene_type *const scene_types[];

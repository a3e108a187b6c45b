/* Looks over a whole animation, so that all its frames can share one detail and one grid, and
 * nothing jumps between them. */
#pragma once

#include "render/renderer.h"

Detail detail_of(const marbler_scene *scene);

/* These need the renderer's maps. The hash stands for all that the choice depends on; it is 0 for a
 * scene with keyframes. */
marbler_status choose_shared_grid(marbler_renderer *renderer, marbler_error *error);
uint64_t grid_hash_of(const marbler_scene *scene, const AssetRequest *request);

#pragma once

#include "base/isa.h"
#include "image/image.h"
#include "scene/scene.h"

enum { MAX_WALL_CELLS = 99 };

/* Draws the floor's absorption, `side` texels each way. The caller
 * frees the image, even after a failure. */
marbler_status draw_walls(Image *image, const marbler_scene *scene, int side, Isa isa,
                          marbler_error *error);

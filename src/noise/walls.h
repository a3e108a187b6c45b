#pragma once

#include "image/image.h"
#include "scene/scene.h"

/* Draws the floor's absorption, `side` texels each way. The caller
 * frees the image, even after a failure. */
marbler_status draw_walls(Image *image, const marbler_scene *scene, int side, marbler_error *error);

#pragma once

#include "image/image.h"
#include "scene/scene.h"

/* Draws fine curved grooves as a tangent-space normal map `width` texels round. The caller frees
 * the image, even after a failure. */
marbler_status draw_scratches(Image *image, const marbler_scene *scene, int width,
                              marbler_error *error);

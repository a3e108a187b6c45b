#pragma once

#include "image/image.h"
#include "noise/fractal.h"
#include "scene/scene.h"

typedef struct {
    FractalRecipe fractal;
    uint64_t seed;
    Size size;
    int channels;
} MapRecipe;

MapRecipe height_recipe(const marbler_scene *scene);
MapRecipe displacement_recipe(const marbler_scene *scene);

/* Samples 3D noise at each texel's direction, which leaves no seam and no pinch at the poles. The
 * caller frees the image, even after a failure. */
marbler_status bake_map(Image *image, const MapRecipe *recipe, Isa isa, marbler_error *error);

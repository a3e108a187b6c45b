#pragma once

#include "image/map.h"
#include "noise/fractal.h"

typedef struct {
    FractalRecipe fractal;
    uint64_t seed;
    int width; /* rounded up to a multiple of MAX_LANES; the map is half as tall */
    int channels;
} MapRecipe;

/* Samples 3D noise at each texel's direction, which leaves no seam and no pinch at the poles. */
marbler_status bake_map(Map *map, const MapRecipe *recipe, Isa isa, marbler_error *error);

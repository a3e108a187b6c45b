/* The images that a scene's generators make. The caller frees each, even after a failure. */
#pragma once

#include "image/image.h"
#include "noise/fractal.h"
#include "scene/model/arrays.h"

#include <stdatomic.h>

/* How to make a height or a displacement map. One from an image uses only the levels and the
 * channels. */
typedef struct {
    FractalRecipe fractal;
    uint64_t seed;
    Size size;
    int channels;
    int source_channel; /* the image's channel that a one-channel map takes */
} MapRecipe;

MapRecipe height_recipe(const MarbleParams *marble);
MapRecipe displacement_recipe(const MarbleParams *marble);

/* Reads the file or the built-in image that a map names, as image_read() does. */
marbler_status map_image_load(Image *image, const Source *source, const Array *array,
                              marbler_error *error);

/* Samples 3D noise at each texel's direction, which leaves no seam and no pinch at the poles. It
 * stops once `is_cancelled` is set, unless that is NULL. */
marbler_status bake_map(Image *image, const MapRecipe *recipe, const atomic_bool *is_cancelled,
                        Isa isa, marbler_error *error);

/* Takes a recipe's channels from an image, and applies its levels. If that would change nothing,
 * the result is left empty, and the caller uses the image itself. */
marbler_status level_image(Image *result, const Image *image, const MapRecipe *recipe, Isa isa,
                           marbler_error *error);

typedef struct {
    uint64_t seed;
    double length;
    int count, width;
} ScratchRecipe;

/* Draws fine curved grooves as a tangent-space normal map. */
marbler_status draw_scratches(Image *image, const ScratchRecipe *recipe,
                              const atomic_bool *is_cancelled, marbler_error *error);

enum { MAX_WALL_CELLS = 99 };

typedef struct {
    Text seed;
    double floor_radius;
    int pattern, cells;
} WallRecipe;

/* Draws the floor's absorption, `side` texels each way. */
marbler_status draw_walls(Image *image, const WallRecipe *recipe, int side, Isa isa,
                          marbler_error *error);

/* Each draws a built-in inlay: a square picture of floats, with premultiplied alpha. */
marbler_status draw_flower(Image *image, int side, marbler_error *error);
marbler_status draw_firs(Image *image, int side, marbler_error *error);

/* Plain Perlin noise at any points, for the public API. */
#pragma once

#include "image/image.h"
#include "noise/fractal.h"
#include "scene/values/param.h"

struct marbler_noise {
    Text seed;
    double frequency;
    int octaves;
    double persistence;
    bool tileable;
    Isa isa;
    int tile_rows; /* cells down a tile that is not square, or 0 */
};

/* Draws 2D noise plus 1/2, over an image that is one unit wide. A tileable image has cells as
 * nearly square as whole numbers of them allow. The caller frees the image, even after a
 * failure. */
marbler_status noise_image(Image *image, const marbler_noise *noise, Size size,
                           marbler_error *error);

typedef struct {
    uint32_t seed;
    double frequency, y_frequency;
    bool tiles; /* whether 2D noise repeats every unit */
    float amplitude;
} PlainOctave;

/* Adds one octave to `count` values. The noise is 2D if `z` is NULL. */
DECLARE_KERNEL(add_noise, float *values, const PlainOctave *octave, const double *x,
               const double *y, const double *z, size_t count);

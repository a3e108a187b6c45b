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

/* Flat noise plus 1/2, one unit wide, with cells as nearly square as a tile allows. The caller
 * frees the image, even after a failure. */
marbler_status noise_image(Image *image, const marbler_noise *noise, Size size,
                           marbler_error *error);

typedef struct {
    uint32_t seed;
    double frequency, y_frequency;
    bool tiles; /* flat noise then repeats every unit */
    float amplitude;
} PlainOctave;

/* Adds one octave to `count` values. The noise is flat if `z` is NULL. */
DECLARE_KERNEL(add_noise, float *values, const PlainOctave *octave, const double *x,
               const double *y, const double *z, size_t count);

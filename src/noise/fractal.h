/* Fractal Brownian motion: octaves of Perlin noise, scaled to [0, 1] by a fixed rule. */
#pragma once

#include "base/isa.h"
#include "base/maths.h"

#include <stdint.h>

enum { MAX_OCTAVES = 10 };

typedef struct {
    double frequency; /* of the first octave, in cells a unit */
    int octaves;
    double persistence, lacunarity;
    double contrast, bias;
    double warp; /* how far coarse noise moves each point first */
} FractalRecipe;

typedef struct {
    uint32_t seed;
    float frequency, amplitude;
    Vec3 offset;
} Octave;

typedef struct {
    int octave_count;
    Octave octaves[MAX_OCTAVES];
    Octave warps[3]; /* along x, y and z */
    float mean;
} Fractal;

Fractal fractal_make(const FractalRecipe *recipe, uint64_t seed);

/* Points on a circle of latitude. `count` is a multiple of MAX_LANES. */
typedef struct {
    const float *cos_longitude, *sin_longitude;
    int count;
    float radius, y;
} Parallel;

/* Writes the noise at each point as a 16-bit code, `stride` words apart. */
DECLARE_KERNEL(fractal_along, const Fractal *fractal, const Parallel *parallel, uint16_t *codes,
               int stride);

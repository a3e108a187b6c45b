/* Fractal noise (fBm): a sum of octaves, each finer and fainter than the last, with optional
 * domain warping and waves. Levels then map it to [0, 1] by a fixed rule, whatever range it
 * happens to have. */
#pragma once

#include "base/isa.h"
#include "base/maths.h"

#include <stdint.h>

enum { MAX_OCTAVES = 10 };

/* In the order of the scene's choices. */
typedef enum { NOISE_PERLIN, NOISE_SIMPLEX, NOISE_VALUE, NOISE_CELLULAR } Noise;
typedef enum { FOLD_NONE, FOLD_RIDGED, FOLD_BILLOW } Fold;
typedef enum { WAVE_NONE, WAVE_BANDS, WAVE_RINGS } Wave;

/* scene/model/marble_params.def explains the members of Levels and FractalRecipe. */
typedef struct {
    double contrast, bias, black_level, white_level, gamma;
    int invert, normalize;
} Levels;

typedef struct {
    Noise noise;
    Fold fold;
    Wave wave;
    int octaves;
    double frequency, persistence, lacunarity, warp;
    Vec3 wave_axis;
    double distortion;
    Levels levels;
} FractalRecipe;

typedef struct {
    uint32_t seed;
    float frequency, amplitude;
    Vec3 offset;
} Octave;

typedef struct {
    FractalRecipe recipe;
    Octave octaves[MAX_OCTAVES];
    Octave warps[3]; /* along x, y and z */
} Fractal;

Fractal fractal_make(const FractalRecipe *recipe, uint64_t seed);

/* An octave's amplitude over the sum of them all. */
double octave_share(double persistence, int octave, int octaves);

/* Points on a circle of latitude. The arrays are padded to a multiple of MAX_LANES. */
typedef struct {
    const float *cos_longitude, *sin_longitude;
    int count;
    float radius, y;
} MapRow;

/* Writes the noise at each point as a 16-bit code, `stride` words apart. */
DECLARE_KERNEL(fractal_along, const Fractal *fractal, const MapRow *row, uint16_t *codes,
               int stride);

/* Applies the levels to each value, and writes it as a 16-bit code. `values` must be padded to
 * whole vectors. */
DECLARE_KERNEL(level_values, const Levels *levels, const float *values, int count, uint16_t *codes);

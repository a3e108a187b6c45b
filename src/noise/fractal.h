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

/* Some rows of a latitude-longitude map. The warp is far smoother than the texels, so it is
 * evaluated only on WARP_KNOTS evenly spaced rows, from the band's first to its last, and a cubic
 * through those stands in for it between them. */
enum { WARP_KNOTS = 4, MOST_BAND_ROWS = 16 };
typedef struct {
    const float *cos_longitude, *sin_longitude; /* padded to a multiple of MAX_LANES */
    int columns;
    int knot_spacing; /* in rows; at 1, every row is a knot */
    int rows;         /* that are written. The last knots may lie past them, even past a pole */
    float cos_latitude[MOST_BAND_ROWS], sin_latitude[MOST_BAND_ROWS];
} MapBand;

/* Writes the noise at each texel as a 16-bit code, row after row, and `stride` words apart. */
DECLARE_KERNEL(fractal_over, const Fractal *fractal, const MapBand *band, uint16_t *codes,
               int stride);

/* Applies the levels to each value, and writes it as a 16-bit code. `values` must be padded to
 * whole vectors. */
DECLARE_KERNEL(level_values, const Levels *levels, const float *values, int count, uint16_t *codes);

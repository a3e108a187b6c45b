/* White light, cut into the bands that glass bends differently. */
#pragma once

#include "base/color.h"

enum { LEAST_BANDS = 3, BANDS = 7 };

typedef struct {
    float ior;
    float ior_range; /* how much the index changes across the band */
    Color share;     /* of each channel; those of all bands add up to 1 */
} Waveband;

typedef struct {
    int count; /* 1 without dispersion */
    Waveband bands[BANDS];
} Spectrum;

Spectrum spectrum_of(double ior, double dispersion, int bands);

/* Gaussian blur, and the symmetric convolution that it shares with the environment's prefilter. */
#pragma once

#include "base/isa.h"
#include "image/image.h"

/* Blurs a flat image of floats in place, with deviations in texels. Beyond its edges is black. */
marbler_status image_blur(Image *image, double sigma_x, double sigma_y, Isa isa,
                          marbler_error *error);

/* Half of a symmetric filter, whose taps are `stride` floats apart. Every weight is applied on
 * both sides, so the first, at the centre, must be halved. */
typedef struct {
    const float *weights;
    int count, stride;
    /* If this is not 0, BANK_FILTERS filters run at once: each tap has that many weights, and
     * the filters' sums lie this many floats apart. They share the loads, which cost more than
     * the arithmetic. */
    int sum_stride;
} Taps;

enum { CONVOLVE_BLOCK = 4 * MAX_LANES, BANK_FILTERS = 4 };

/* Adds the filtered samples to `count` sums. `count` is a multiple of CONVOLVE_BLOCK. */
DECLARE_KERNEL(convolve, float *sum, const float *samples, int count, Taps taps);

#pragma once

#include "base/isa.h"
#include "image/image.h"

typedef struct {
    double alpha;  /* of GGX. At 1 the lobe is the cosine, so the result is irradiance / pi */
    double detail; /* the smallest angle that the picture can show, in radians */
} Lobe;

/* Convolves a panorama with the lobe, at the resolution that the lobe needs. The caller frees the
 * result, even after a failure. */
marbler_status prefilter(Image *blurred, const Image *panorama, Lobe lobe, Isa isa,
                         marbler_error *error);

/* Half of a symmetric filter, whose taps are `stride` texels apart. */
typedef struct {
    const float *weights;
    int count, stride;
} Taps;

/* Adds weights[i] * (row[x - d] + row[x + d]) to sum[x] for each tap, where d = i * stride and x
 * counts RGB texels. `width` is a multiple of 64. */
DECLARE_KERNEL(convolve_row, float *sum, const float *row, int width, Taps taps);

/* Density estimation for photons. Each is splatted as wide as the gaps between it and its
 * neighbours, so a caustic is sharp where its light is dense and smooth where that is thin. A wide
 * splat goes into a coarse level of a pyramid, and so costs no more than a narrow one. */
#pragma once

#include "base/color.h"
#include "image/image.h"

#include <stdint.h>

/* Red, green, blue and a spare, as one vector. */
typedef float Rgb __attribute__((vector_size(16)));

static inline Rgb rgb_of(Color color) { return (Rgb){color.rgb[0], color.rgb[1], color.rgb[2], 0}; }

/* Sums are whole numbers, so the order of the photons makes no difference. */
typedef int32_t Counts __attribute__((vector_size(16)));

enum { MAX_SPLAT_LEVELS = 9 };

/* Over the square from -1 to 1. */
typedef struct {
    int side, levels;
    float per_flux; /* counts for a flux of 1 */
    Counts *cells;  /* level after level, each with a border of one cell */
    int starts[MAX_SPLAT_LEVELS];
} Splats;

/* `side` is a power of two, and `most_flux` a bound on the sum of all splats. Free them even after
 * a failure. */
marbler_status splats_create(Splats *splats, int side, double most_flux);
void splats_free(Splats *splats);

/* `sigma` is the splat's standard deviation. */
void splats_add(Splats *splats, float x, float y, float sigma, Rgb flux);

/* Makes an image of the flux for each unit of area. Free it even after a failure. */
marbler_status splats_resolve(Image *density, const Splats *splats);

/* Replaces a square image by a smooth one twice as wide. */
marbler_status double_square(Image *image);

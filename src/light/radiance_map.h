/* Light packed into 32 bits a texel, so that a bilinear read is two loads and stays in cache.
 * From the low bit up: 9 bits each of red, green and blue, and a shared exponent of 5. */
#pragma once

#include "base/isa.h"
#include "image/map.h"

enum { MANTISSA_BITS = 9, MANTISSA_MAX = (1 << MANTISSA_BITS) - 1, EXPONENT_MAX = 31 };

marbler_status radiance_map_create(Map *map, const Image *panorama, Poles poles, Isa isa,
                                   marbler_error *error);

/* The same with mips, from a panorama whose sides are powers of two. It shrinks the panorama. */
marbler_status radiance_mips_create(Map *map, Image *panorama, Isa isa, marbler_error *error);

/* One channel of one texel. */
float radiance_at(const Map *map, int x, int y, int channel);

/* Its brightest sample, over the mean. */
double radiance_contrast(const Map *map);

/* Raises the peak, and adds to the sum, by some samples. */
DECLARE_KERNEL(survey_radiance, float *peak, double *sum, const float *samples, int count);
DECLARE_KERNEL(pack_radiance, uint16_t *words, const float *rgb, int count, float per_unit);

/* Radiance in a shared-exponent format like RGB9E5. At 32 bits a texel, a bilinear read is two
 * loads and the map stays in cache. From the low bit up: 9 bits each of red, green and blue, and
 * 5 of exponent. */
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

/* The map's brightest sample divided by its mean. */
double radiance_contrast(const Map *map);

/* Raises `peak` to the largest of the samples, and adds them all to `sum`. */
DECLARE_KERNEL(measure_radiance, float *peak, double *sum, const float *samples, int count);
DECLARE_KERNEL(pack_radiance, uint16_t *words, const float *rgb, int count, float per_unit);

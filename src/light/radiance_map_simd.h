/* Bilinear reads of a radiance map, whose format is in radiance_map.h. */
#pragma once

#include "image/map_simd.h"
#include "light/radiance_map.h"

enum { GREEN_SHIFT = MANTISSA_BITS, BLUE_SHIFT = 2 * MANTISSA_BITS, FLOAT_FRACTION_BITS = 23 };

/* Decodes a texel, times a weight. The green and blue mantissas are masked but not shifted down;
 * map_read_radiance() scales the sum once instead. */
SIMD vvec3 weigh_radiance(vuint texel, vfloat weight) {
    const vuint exponent = texel >> (3 * MANTISSA_BITS);
    const vfloat power = (vfloat)((exponent << FLOAT_FRACTION_BITS) + (vuint)vsplat(1));
    const vvec3 mantissas = {vto_float((vint)texel & MANTISSA_MAX),
                             vto_float((vint)texel & (MANTISSA_MAX << GREEN_SHIFT)),
                             vto_float((vint)texel & (MANTISSA_MAX << BLUE_SHIFT))};
    return v3_scale(mantissas, power * weight);
}

SIMD vvec3 weigh_radiance_pair(const uint16_t *words, const Cell *cell, vfloat weight) {
    const Gathered texels = vgather(words, &cell->word);
    const vfloat right = weight * cell->right;
    return v3_add(weigh_radiance(texels.pairs[0], weight - right),
                  weigh_radiance(texels.pairs[1], right));
}

SIMD vvec3 map_read_radiance(const Map *map, const Cell *cell) {
    const vvec3 sum = v3_add(weigh_radiance_pair(map->words, cell, 1 - cell->down),
                             weigh_radiance_pair(map->words + map->row_words, cell, cell->down));
    return (vvec3){sum.x * map->unit, sum.y * (map->unit / (1 << GREEN_SHIFT)),
                   sum.z * (map->unit / (1 << BLUE_SHIFT))};
}

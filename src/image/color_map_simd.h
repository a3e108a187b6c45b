/* Filtered reads of a colour map (color_map.h), whose colours are premultiplied by alpha. */
#pragma once

#include "image/color_map.h"
#include "image/map_simd.h"

typedef struct {
    vvec3 color; /* times alpha */
    vfloat alpha;
} Texel;

SIMD Texel texel_mix(Texel a, Texel b, vfloat t) {
    return (Texel){v3_mix(a.color, b.color, t), vmix(a.alpha, b.alpha, t)};
}

/* A texel's own colour, which is not multiplied by alpha. */
SIMD vvec3 texel_color(Texel texel) { return v3_scale(texel.color, 1 / (texel.alpha + 1e-9F)); }

SIMD Texel texel_of(vuint red_green, vuint blue_alpha) {
    return (Texel){{vlow_half(red_green), vhigh_half(red_green), vlow_half(blue_alpha)},
                   vhigh_half(blue_alpha)};
}

SIMD Texel blend_color_pair(const uint16_t *words, const Cell *cell) {
    const Gathered texels = vgather(words, &cell->word);
    return texel_mix(texel_of(texels.pairs[0], texels.pairs[1]),
                     texel_of(texels.pairs[2], texels.pairs[3]), cell->right);
}

SIMD Texel map_read_color(const Map *map, const Cell *cell) {
    const Texel codes = texel_mix(blend_color_pair(map->words, cell),
                                  blend_color_pair(map->words + map->row_words, cell), cell->down);
    return (Texel){v3_scale(codes.color, vsplat(map->unit)), codes.alpha / (float)UINT16_MAX};
}

/* A flat map has its own top at v = 0. */
SIMD Texel map_read_color_in_mip(const Map *map, LatLong at, vint mip, bool is_flat) {
    Cell cell;
    if (is_flat) map_find_flat(&cell, map, COLOR_WORDS, at.u, at.v, mip_of(map, mip));
    if (!is_flat) map_find_in_mip(&cell, map, COLOR_WORDS, at, mip_of(map, mip));
    return map_read_color(map, &cell);
}

/* Trilinear, for a footprint so many texels wide. A map that is magnified needs only one mip. */
SIMD Texel map_filter_color(const Map *map, LatLong at, vfloat texels, bool is_flat) {
    const vfloat mip = mip_for(map, texels * 0.7F); /* bilinear reads blur by the rest */
    const Texel sharper = map_read_color_in_mip(map, at, vtruncate(mip), is_flat);
    if (!vany(vpositive(vfract(mip)))) return sharper;
    return texel_mix(sharper, map_read_color_in_mip(map, at, vtruncate(mip) + 1, is_flat),
                     vfract(mip));
}

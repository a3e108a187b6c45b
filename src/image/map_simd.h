/* Bilinear reads of maps. */
#pragma once

#include "base/maths_simd.h"
#include "image/map.h"

/* Both are in [0, 1], and v = 1 is the top row. */
typedef struct {
    vfloat u, v;
} LatLong;

/* The direction may have any length. */
SIMD LatLong latlong_of(vvec3 d) {
    const vfloat latitude = vquadrant_turns(d.y, vsqrt(d.x * d.x + d.z * d.z));
    return (LatLong){vatan2_turns(d.z, d.x) + 0.5F,
                     vflip_sign(latitude + latitude, (vuint)d.y) + 0.5F};
}

/* Four neighbouring texels: the word at which the top left one starts, and the blend among them. */
typedef struct {
    vint word;
    vfloat right, down;
} Cell;

/* x and y are in texels from the centre of the first stored one. */
SIMD Cell cell_at(vfloat x, vfloat y, int texel_words, int row_words) {
    const vint column = vtruncate(x), row = vtruncate(y);
    return (Cell){row * row_words + column * texel_words, x - vto_float(column),
                  y - vto_float(row)};
}

SIMD Cell map_cell(const Map *map, int texel_words, LatLong at) {
    const float width = (float)map->width, height = (float)map->height;
    return cell_at(at.u * width + 0.5F, (height + 0.5F) - at.v * height, texel_words,
                   map->row_words);
}

SIMD vfloat blend_pair(vuint pair, vfloat t) { return vmix(vlow_half(pair), vhigh_half(pair), t); }

/* Blends texels of one word each. */
SIMD vfloat blend_words(const uint16_t *words, int row_words, Cell cell) {
    return vmix(blend_pair(vgather(words, cell.word), cell.right),
                blend_pair(vgather(words + row_words, cell.word), cell.right), cell.down);
}

SIMD vfloat map_read_height(const Map *map, LatLong at) {
    return blend_words(map->words, map->row_words, map_cell(map, HEIGHT_WORDS, at)) * map->unit;
}

/* Two texels side by side are six words, so three gathers. */
SIMD vvec3 blend_vector_pair(const uint16_t *words, Cell cell) {
    const vuint xy = vgather(words, cell.word), zx = vgather(words + 2, cell.word),
                yz = vgather(words + 4, cell.word);
    return v3_mix((vvec3){vlow_half(xy), vhigh_half(xy), vlow_half(zx)},
                  (vvec3){vhigh_half(zx), vlow_half(yz), vhigh_half(yz)}, cell.right);
}

/* In the map's own units, so that the caller can scale a sum of reads once. */
SIMD vvec3 map_read_vector(const Map *map, LatLong at) {
    const Cell cell = map_cell(map, VECTOR_WORDS, at);
    return v3_mix(blend_vector_pair(map->words, cell),
                  blend_vector_pair(map->words + map->row_words, cell), cell.down);
}

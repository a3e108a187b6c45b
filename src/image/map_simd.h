/* Bilinear reads of maps, a vector at a time. A read has two stages: finding the Cell that a
 * direction or a point falls in, and blending that cell's texels. */
#pragma once

#include "base/maths_simd.h"
#include "image/map.h"

/* A place in a latitude-longitude map. The longitude u and the latitude v are in [0, 1], give or
 * take the arctangent's error, and v = 1 is the top row. */
typedef struct {
    vfloat u, v;
} LatLong;

/* How exactly a direction is placed. AIM_ROUGHLY is good to 1/70 of a texel in a map 1024 wide. */
typedef enum { AIM_FINELY, AIM_ROUGHLY } Aim;

/* vdiagonal_tangent() of the longitude and of the latitude, with one division for both. */
SIMD LatLong diagonal_tangents(vvec3 d) {
    const vfloat x = vabs(d.x), y = vabs(d.y), z = vabs(d.z), level = vhypot(x, z);
    const vfloat across = x + z + 1e-18F, up = y + 1e-18F + level, scale = 1 / (across * up);
    return (LatLong){(z - x) * up * scale, (y - level) * across * scale};
}

/* Places directions of any length in a map. Each takes a long chain of dependent arithmetic, so
 * the work is cut into short loops, in which the CPU can overlap the chains of several. */
SIMD void latlongs_of(LatLong *restrict at, const vvec3 *d, int count, Aim aim) {
    for (int i = 0; i < count; i++) at[i] = diagonal_tangents(d[i]);
    for (int i = 0; i < count; i++)
        at[i] = aim == AIM_ROUGHLY
                    ? (LatLong){voctant_turns_roughly(at[i].u), voctant_turns_roughly(at[i].v)}
                    : (LatLong){voctant_turns(at[i].u), voctant_turns(at[i].v)};
    for (int i = 0; i < count; i++) {
        at[i] = (LatLong){0.5F + vunfold_circle(at[i].u, d[i].z, d[i].x),
                          0.5F + vflip_sign(at[i].v + at[i].v + 0.25F, (vuint)d[i].y)};
    }
}

SIMD LatLong latlong_of(vvec3 direction) {
    LatLong at;
    latlongs_of(&at, &direction, 1, AIM_FINELY);
    return at;
}

/* A cheaper latlong_of(), for a direction of unit length. Its fit of acos is good to 2e-6 in v,
 * but rounding in d.y blurs the last hundredth of a degree at each pole. */
SIMD LatLong latlong_of_unit(vvec3 d) {
    const vfloat y = vmin(vabs(d.y), vsplat(1)), y2 = y * y;
    const vfloat from_pole =
        vsqrt(1 - y) * ((0.499998475F - 0.0682076407F * y) +
                        y2 * ((0.0272595585F - 0.0119742741F * y) + y2 * 0.00309811136F));
    return (LatLong){vatan2_turns(d.z, d.x) + 0.5F,
                     vflip_sign(0.5F - from_pole, (vuint)d.y) + 0.5F};
}

/* Four neighbouring texels: the word at which the top left one starts, and the blend among them.
 * Finding a cell is a long chain of arithmetic and reading it is a burst of loads, so hot loops
 * find many cells before they read any. */
typedef struct {
    Indices word;
    vfloat right, down;
} Cell;

/* x and y are in texels from the centre of the first stored one. */
SIMD void find_cell(Cell *cell, vfloat x, vfloat y, int texel_words, int row_words) {
    const vint column = vtruncate(x), row = vtruncate(y);
    vstore_indices(&cell->word, row * row_words + column * texel_words);
    cell->right = x - vto_float(column);
    cell->down = y - vto_float(row);
}

SIMD void map_find(Cell *cell, const Map *map, int texel_words, LatLong at) {
    const float width = (float)map->width, height = (float)map->height;
    find_cell(cell, at.u * width + 0.5F, (height + 0.5F) - at.v * height, texel_words,
              map->row_words);
}

/* Prefetches a cell's texels, if the map is too large to stay in the cache. Only one lane in
 * `every` is fetched, which is enough where lanes lie close together. */
SIMD void map_prefetch(const Map *map, const Cell *cell, int every) {
    enum { CACHED_WORDS = 1 << 19 };
    if (map->row_words * map->height < CACHED_WORDS) return;
    for (int lane = 0; lane < LANES; lane += every) {
        __builtin_prefetch(map->words + cell->word.lanes[lane]);
        __builtin_prefetch(map->words + map->row_words + cell->word.lanes[lane]);
    }
}

/* One mip level for each lane: its size in texels, and its first row in the map. The map's sides
 * must be powers of two. */
typedef struct {
    vfloat width, height, top;
} Mip;

SIMD Mip mip_of(const Map *map, vint mip) {
    const vfloat scale = (vfloat)((127 - mip) << 23), height = scale * (float)map->height;
    return (Mip){scale * (float)map->width, height,
                 2 * ((float)map->height - height + vto_float(mip))};
}

SIMD void map_find_in_mip(Cell *cell, const Map *map, int texel_words, LatLong at, Mip mip) {
    find_cell(cell, at.u * mip.width + 0.5F, mip.top + (mip.height + 0.5F) - at.v * mip.height,
              texel_words, map->row_words);
}

/* Finds a cell of a flat image. x and y run from 0 to 1 from the top left, and are clamped. */
SIMD void map_find_flat(Cell *cell, const Map *map, int texel_words, vfloat x, vfloat y, Mip mip) {
    find_cell(cell, vmin(vmax(x * mip.width + 0.5F, vsplat(1)), mip.width),
              mip.top + vmin(vmax(y * mip.height + 0.5F, vsplat(1)), mip.height), texel_words,
              map->row_words);
}

SIMD Mip first_mip(const Map *map) { return mip_of(map, (vint){0}); }

/* The mip level for a footprint that is `texels` wide. Its fraction is the weight of the next
 * level. */
SIMD vfloat mip_for(const Map *map, vfloat texels) {
    return vclamp(vlog2_roughly(texels), 0, (float)map->mips - 1.001F);
}

SIMD vfloat blend_word_pair(const uint16_t *words, const Cell *cell) {
    const vuint pair = vgather(words, &cell->word).pairs[0];
    return vmix(vlow_half(pair), vhigh_half(pair), cell->right);
}

/* Blends texels of one word each. */
SIMD vfloat blend_words(const uint16_t *words, int row_words, const Cell *cell) {
    return vmix(blend_word_pair(words, cell), blend_word_pair(words + row_words, cell), cell->down);
}

/* Returns the height in the map's own 16-bit units. Each texel also holds the one below it, so
 * one gather fetches all four. */
SIMD vfloat map_read_height(const Map *map, const Cell *cell) {
    const Gathered texels = vgather(map->words, &cell->word);
    const vuint left = texels.pairs[0], right = texels.pairs[1];
    return vmix(vmix(vlow_half(left), vlow_half(right), cell->right),
                vmix(vhigh_half(left), vhigh_half(right), cell->right), cell->down);
}

SIMD vvec3 blend_vector_pair(const uint16_t *words, const Cell *cell) {
    const Gathered texels = vgather(words, &cell->word);
    const vuint xy = texels.pairs[0], zx = texels.pairs[1], yz = texels.pairs[2];
    return v3_mix((vvec3){vlow_half(xy), vhigh_half(xy), vlow_half(zx)},
                  (vvec3){vhigh_half(zx), vlow_half(yz), vhigh_half(yz)}, cell->right);
}

/* In the map's own units, so that the caller can scale a sum of reads once. */
SIMD vvec3 map_read_vector(const Map *map, const Cell *cell) {
    return v3_mix(blend_vector_pair(map->words, cell),
                  blend_vector_pair(map->words + map->row_words, cell), cell->down);
}

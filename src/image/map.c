/* Allocates maps and their mips, and fills their texels and borders. map.h describes the layout. */
#include "image/map.h"

#include "base/error.h"
#include "base/isa.h"
#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>
#include <string.h>

static int rows_before(int height, int mip) { return 2 * height - (2 * height >> mip) + 2 * mip; }

marbler_status map_create(Map *map, int width, int height, int texel_words, int mips,
                          marbler_error *error) {
    *map = (Map){.width = width,
                 .height = height,
                 .texel_words = texel_words,
                 .row_words = (width + 2) * texel_words,
                 .unit = 1.0F / UINT16_MAX,
                 .mips = mips};
    const size_t words = (size_t)map->row_words * (size_t)rows_before(height, mips) + GATHER_WORDS;
    map->words = allocate(words, sizeof *map->words);
    if (!map->words) return NO_MEMORY(error);
    /* The later mips fill only the starts of their rows. */
    const size_t first = (size_t)map->row_words * (size_t)rows_before(height, 1);
    expect_gaps(map->words + first, (words - first) * sizeof *map->words);
    return MARBLER_OK;
}

Map map_mip(const Map *map, int mip) {
    Map view = *map;
    view.words += (ptrdiff_t)rows_before(map->height, mip) * map->row_words;
    view.width >>= mip;
    view.height >>= mip;
    return view;
}

static void copy_texel(const Map *map, uint16_t *to, const uint16_t *from) {
    memcpy(to, from, (size_t)map->texel_words * sizeof *to);
}

void map_fill_border(Map *map, Poles poles) {
    const int width = map->width, height = map->height,
              above = poles == POLES_WRAP ? height - 1 : 0;
    for (int x = 0; x < width; x++) {
        const int from = poles == POLES_CROSS ? (x + width / 2) % width : x;
        copy_texel(map, map_texel(map, x, -1), map_texel(map, from, above));
        copy_texel(map, map_texel(map, x, height), map_texel(map, from, height - 1 - above));
    }
    for (int y = -1; y <= height; y++) {
        copy_texel(map, map_texel(map, -1, y), map_texel(map, width - 1, y));
        copy_texel(map, map_texel(map, width, y), map_texel(map, 0, y));
    }
}

/* Inline, so that the compiler can specialise it for a constant number of `words` to a texel. */
static inline void halve_row(const Map *small, const Map *large, int y, int words) {
    const uint16_t *top = map_texel(large, 0, 2 * y), *bottom = top + large->row_words;
    uint16_t *restrict to = map_texel(small, 0, y);
    for (int x = 0; x < small->width; x++) {
        for (int i = 2 * x * words; i < (2 * x + 1) * words; i++)
            *to++ = (uint16_t)((top[i] + top[words + i] + bottom[i] + bottom[words + i]) / 4);
    }
}

void map_fill_mips_with(Map *map, Poles poles) {
    map_fill_border(map, poles);
    for (int mip = 1; mip < map->mips; mip++) {
        const Map large = map_mip(map, mip - 1);
        Map small = map_mip(map, mip);
        PARALLEL
        for (int y = 0; y < small.height; y++) {
            if (map->texel_words == VECTOR_WORDS) {
                halve_row(&small, &large, y, VECTOR_WORDS);
            } else {
                halve_row(&small, &large, y, map->texel_words);
            }
        }
        map_fill_border(&small, poles);
    }
}

void map_free(Map *map) {
    free(map->words);
    *map = (Map){0};
}

/* Floats may pass 1, and then the 16 bits span a wider range. */
static float full_scale(const Image *image) {
    const float most = 4; /* any height from 3 up is in cloud at every step */
    const size_t count = image->floats ? image_sample_count(image) : 0;
    float peak = 1;
    for (size_t i = 0; i < count; i++) peak = fmaxf(peak, image->floats[i]);
    return fminf(peak, most);
}

static void fill_row(const Map *map, const Image *image, int channels, int y) {
    uint16_t *words = map_texel(map, 0, y);
    if (image->codes && image->channels == channels) {
        const uint16_t *codes = image->codes + image_index(image, 0, y, 0);
        if (channels == VECTOR_WORDS)
            memcpy(words, codes, (size_t)image->width * VECTOR_WORDS * sizeof *words);
        for (ptrdiff_t x = 0; channels == 1 && x < image->width; x++)
            words[HEIGHT_WORDS * x] = words[HEIGHT_WORDS * x + 1] = codes[x];
        return;
    }
    for (int x = 0; x < image->width; x++) {
        for (int word = 0; word < map->texel_words; word++) {
            const size_t i = image_index(image, x, y, word % channels);
            *words++ = image->codes
                           ? image->codes[i]
                           : (uint16_t)lesser(image->floats[i] / map->unit + 0.5F, UINT16_MAX);
        }
    }
}

static void pair_with_below(uint16_t *restrict row, const uint16_t *below, int words) {
    for (int i = 0; i < words; i += HEIGHT_WORDS) row[i + 1] = below[i];
}

marbler_status map_from_image(Map *map, const Image *image, int channels, Poles poles,
                              marbler_error *error) {
    TRY(map_create(map, image->width, image->height, channels == 1 ? HEIGHT_WORDS : VECTOR_WORDS, 1,
                   error));
    map->unit *= full_scale(image);
    PARALLEL
    for (int y = 0; y < image->height; y++) fill_row(map, image, channels, y);
    map_fill_border(map, poles);
    for (int y = -1; channels == 1 && y < map->height; y++)
        pair_with_below(map_texel(map, -1, y), map_texel(map, -1, y + 1), map->row_words);
    return MARBLER_OK;
}

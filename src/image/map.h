/* A latitude-longitude image laid out for kernels.
 *
 * Texels are a few 16-bit words, so one load fetches two. A border one texel wide holds what
 * lies past each edge, so a bilinear read never wraps or clamps an index. */
#pragma once

#include "image/image.h"

typedef struct {
    uint16_t *words;
    int width, height;
    int texel_words, row_words;
    float unit;         /* what a stored 1 is worth */
    float least_weight; /* of a ray that could show any of a radiance map */
    int mips;           /* ever smaller copies may follow the first, each with its own border */
} Map;

/* How many words a texel takes. A height has the one below it too, so that one load fetches all
 * four. Radiance is three 9-bit mantissas under a 5-bit exponent. */
enum { HEIGHT_WORDS = 2, RADIANCE_WORDS = 2, VECTOR_WORDS = 3 };

/* What lies past the top and bottom rows: the same texels, those across the pole, or, in a flat
 * picture that repeats, those of the opposite edge. */
typedef enum { POLES_CLAMP, POLES_CROSS, POLES_WRAP } Poles;

/* Room for texels that span [0, 1]. Fill them, then the border. */
marbler_status map_create(Map *map, int width, int height, int texel_words, int mips,
                          marbler_error *error);

/* A view of one mip, which is half as wide and tall as the one before. */
Map map_mip(const Map *map, int mip);

void map_fill_border(Map *map, Poles poles);

/* For plain data: fills each later mip with means of four texels, and every border. */
void map_fill_mips_with(Map *map, Poles poles);
static inline void map_fill_mips(Map *map) { map_fill_mips_with(map, POLES_CLAMP); }

void map_free(Map *map);

/* An image's first channel as heights, or three `channels` as vectors. */
marbler_status map_from_image(Map *map, const Image *image, int channels, Poles poles,
                              marbler_error *error);

/* x and y may be one past either edge. */
static inline uint16_t *map_texel(const Map *map, int x, int y) {
    return map->words + (ptrdiff_t)(y + 1) * map->row_words + (ptrdiff_t)(x + 1) * map->texel_words;
}

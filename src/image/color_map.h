/* A picture as a map with mips: linear light times alpha, and then alpha. */
#pragma once

#include "base/color.h"
#include "image/map.h"

enum { COLOR_WORDS = 4 };

/* The power of two, up to `most`, to which a picture's `own` side is resampled. Stretching a side a
 * little would blur it, so it is stretched by half or more. */
int map_side_for(int own, int most);

/* Lays a picture over a colour, and gives linear codes. Free `color` even after a failure. */
marbler_status picture_over_matte(Image *color, const Image *picture, Color matte,
                                  marbler_error *error);

/* The map's sides are powers of two, and need be no more than `most_side`. Codes are sRGB. */
marbler_status color_map_create(Map *map, const Image *picture, int most_side, bool is_flat,
                                marbler_error *error);

/* A grey picture, from two masks of 0 to 255: how much of each texel is white, and how much is
 * opaque. Its sides are powers of two. */
marbler_status color_map_of_masks(Map *map, const uint8_t *white, const uint8_t *opaque, int width,
                                  int height, marbler_error *error);

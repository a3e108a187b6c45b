/* From colours to a file's pixels: sRGB, dither and packing. */
#pragma once

#include "render/film/film.h"

/* Finished pixels, with room for the overhang of a vector's store. */
typedef struct {
    alignas(64) uint8_t bytes[(SPAN + MAX_LANES) * MAX_PIXEL_BYTES];
} SpanPixels;

/* Encodes the pixels from column x of row y. With four channels there is an `alpha`, and the
 * colours are coded already. */
DECLARE_KERNEL(encode_colors, SpanPixels *pixels, const Span3 *colors, const float *alpha,
               const Film *film, int x, int y, int count);

DECLARE_KERNEL(encode_volume, SpanPixels *pixels, const float *sums, const Film *film, int count);

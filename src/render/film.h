/* From light to pixels: exposure, tone mapping, the ball's edge, sRGB and dither. */
#pragma once

#include "base/isa.h"
#include "image/pixel_format.h"
#include "render/span.h"
#include "scene/options.h"
#include "scene/scene.h"

#include <stdint.h>

enum { MAX_SAMPLES = 256 };

typedef struct {
    marbler_format format;
    float exposure;
    int tonemap;
    bool dither;
    int samples;

    struct {
        float x, y; /* from the pixel's centre */
    } offsets[MAX_SAMPLES];
} Film;

void film_init(Film *film, const marbler_scene *scene, Pass pass);

/* Finished pixels, with room for the overhang of a vector's store. */
typedef struct {
    alignas(64) uint8_t bytes[(SPAN + MAX_LANES) * MAX_PIXEL_BYTES];
} SpanPixels;

/* Turns sums of light over a pixel's samples into their mean's colour for the display. */
DECLARE_KERNEL(tone_map, Span3 *light, const Film *film, int count);

/* Lays the ball's colours over those behind it. Blending after tone mapping keeps the edge
 * smooth however bright either side is. */
DECLARE_KERNEL(composite, Span3 *ball, const float *coverage, const Span3 *behind, int count);

/* Encodes the pixels from column x of row y. `alpha` is read only for four channels. */
DECLARE_KERNEL(encode_colors, SpanPixels *pixels, const Span3 *colors, const float *alpha,
               const Film *film, int x, int y, int count);

DECLARE_KERNEL(encode_volume, SpanPixels *pixels, const float *sums, const Film *film, int count);

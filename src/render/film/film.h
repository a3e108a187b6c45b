/* From light to colours: exposure, tone mapping and the ball's edge. */
#pragma once

#include "base/isa.h"
#include "image/pixel_format.h"
#include "render/span.h"
#include "scene/scene.h"

#include <stdint.h>

/* The scene's most, rounded up to a multiple of the moments of motion blur. */
enum { MAX_SHOTS = 32, MAX_SAMPLES = 256 + MAX_SHOTS };

typedef struct {
    marbler_format format; /* 32 bits are linear floats with premultiplied alpha, not tone mapped */
    float exposure;
    int tonemap;
    bool dither;
    Color hidden; /* the colour of fully transparent pixels far from the ball */
    int shots;    /* sample i is of shot i % shots */
    int samples;

    struct {
        float x, y; /* from the pixel's centre */
    } offsets[MAX_SAMPLES];
} Film;

marbler_format film_format(const marbler_scene *scene);
void film_init(Film *film, const marbler_scene *scene, marbler_format format);

/* The part of the film that may change from frame to frame. */
void film_expose(Film *film, const marbler_scene *now);

static inline bool is_linear(const Film *film) { return film->format.bit_depth == 32; }

/* Turns a layer's sums into means, with its light as colours for the display. If the layer has a
 * backdrop and the picture is opaque, that is taken into those colours. */
DECLARE_KERNEL(develop, Layer *layer, const Film *film, bool has_backdrop, int count);

/* Lays the ball's colours over those behind it. Blending after tone mapping keeps the edge
 * smooth however bright either side is. */
DECLARE_KERNEL(composite, Span3 *ball, const float *coverage, const Span3 *behind, int count);

/* The same for developed layers on a transparent background. `behind` becomes the picture: colours
 * coded for the file, with their alpha as its backdrop's x. `ball` may be NULL. */
DECLARE_KERNEL(composite_with_alpha, Layer *behind, const Layer *ball, const float *coverage,
               const Film *film, int count);

/* A span is a short list of samples, stored as a structure of arrays. The renderer is a wavefront
 * tracer: each step runs as a kernel over a whole span before the next step starts. The arrays stay
 * in the first-level cache, and the loops are short enough for the CPU to overlap their turns. */
#pragma once

#include "base/color.h"
#include "base/isa.h"

#include <stdalign.h>
#include <string.h>

/* The most samples in a span. Kernels work in whole vectors, so they also read and write a few
 * entries past a span's count, and those must hold finite numbers. */
enum { SPAN = 128 };

/* A point, a direction or a colour for each sample. */
typedef struct {
    alignas(64) float x[SPAN], y[SPAN], z[SPAN];
} Span3;

static inline void span3_set(Span3 *span, int i, Vec3 value) {
    span->x[i] = (float)value.x, span->y[i] = (float)value.y, span->z[i] = (float)value.z;
}

static inline Vec3 span3_get(const Span3 *span, int i) {
    return (Vec3){span->x[i], span->y[i], span->z[i]};
}

static inline Color span3_color(const Span3 *span, int i) {
    return (Color){{span->x[i], span->y[i], span->z[i]}};
}

static inline void span3_set_color(Span3 *span, int i, Color color) {
    span->x[i] = color.rgb[0], span->y[i] = color.rgb[1], span->z[i] = color.rgb[2];
}

static inline void span3_copy(Span3 *to, int place, const Span3 *from, int i) {
    to->x[place] = from->x[i];
    to->y[place] = from->y[i];
    to->z[place] = from->z[i];
}

/* A count, rounded up to whole vectors of any instruction set. */
static inline int padded_count(int count) {
    return (count + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
}

/* Pixels, by their column and row from the top left. */
typedef struct {
    alignas(64) float x[SPAN + MAX_LANES], y[SPAN + MAX_LANES];
    int count;
} Pixels;

/* Fills the last vector up with copies of a real pixel. */
static inline void pixels_pad(Pixels *pixels) {
    for (int i = pixels->count; i % MAX_LANES != 0; i++) {
        pixels->x[i] = pixels->x[i - 1];
        pixels->y[i] = pixels->y[i - 1];
    }
}

/* Where a sample lies from its pixel's centre, in pixels, with y up. */
typedef struct {
    float x, y;
} Subpixel;

enum { CHANNEL_PLANES = 8 };

/* What the film records, as sums over each pixel's samples. The backdrop is kept apart from light
 * because it is a colour for the display, which must not be tone mapped. */
typedef union {
    struct {
        Span3 light;          /* radiance, or the values of a data pass */
        Span3 backdrop;       /* the backdrop's colour, as far as it shows; white if transparent */
        float open[SPAN];     /* the share that sees the backdrop directly; not yet in `backdrop` */
        float coverage[SPAN]; /* the share of the pixel that these sums stand for */
    };
    float planes[CHANNEL_PLANES][SPAN];
} Channels;

/* Clears the first few planes, as far as kernels go for `count` samples. */
static inline void clear_planes(Channels *channels, int planes, int count) {
    for (int i = 0; i < count; i += MAX_LANES) {
        for (int plane = 0; plane < planes; plane++)
            memset(channels->planes[plane] + i, 0, MAX_LANES * sizeof(float));
    }
}

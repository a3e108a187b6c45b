/* A span is a short list of samples. Each step of the picture is a kernel that runs over a whole
 * span before the next starts: the arrays stay in the first-level cache, and the loops are short
 * enough for the CPU to overlap their turns. */
#pragma once

#include "base/isa.h"
#include "image/map.h"

#include <stdalign.h>

/* Kernels work in whole vectors, so they also read and fill a few entries past a span's end. */
enum { SPAN = 128 };

typedef struct {
    alignas(64) float x[SPAN], y[SPAN], z[SPAN];
} Span3;

static inline void span3_copy(Span3 *to, int place, const Span3 *from, int i) {
    to->x[place] = from->x[i];
    to->y[place] = from->y[i];
    to->z[place] = from->z[i];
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

/* Where a sample lies from its pixel's centre, with y up. */
typedef struct {
    float x, y;
} Subpixel;

typedef struct {
    Span3 origin, direction; /* the direction has unit length */
    Span3 weight;            /* how much of what it sees counts */
    float footprint[SPAN];   /* the angle between it and the next sample's, in radians */
    float spread;            /* what a rough surface adds to that */
    float size;              /* the radius of the marble that it left; 1 for the camera's */
    const Map *environment;  /* what it sees far off, blurred by that spread; NULL: the backdrop */
    int count;
} Rays;

enum { CHANNEL_PLANES = 8 };

/* What a film records, as sums over each pixel's samples. */
typedef union {
    struct {
        Span3 light;      /* or the data of a pass */
        Span3 backdrop;   /* a colour for the display, never tone mapped; white if transparent */
        float open[SPAN]; /* how much of the backdrop is in plain view, and not yet in the last */
        float coverage[SPAN]; /* how much of the pixel these sums stand for */
    };
    float planes[CHANNEL_PLANES][SPAN];
} Channels;

/* A span is a short stretch of a scanline. Each stage of the picture is a kernel that runs over a
 * whole span before the next starts: the arrays stay in the first-level cache, and the loops are
 * short enough for the CPU to overlap their turns. */
#pragma once

#include <stdalign.h>

/* Kernels work in whole vectors, so they also fill a few entries past a span's end. */
enum { SPAN = 128 };

typedef struct {
    alignas(64) float x[SPAN], y[SPAN], z[SPAN];
} Span3;

/* One sample in each of `count` pixels, the first at (x, y) from the film's centre, with y up. */
typedef struct {
    float x, y;
    int count;
} Samples;

/* Sums over a pixel's samples. The gradient and flat backgrounds are colours for the display, and
 * are not tone mapped, so what shows of them is kept apart from light. A transparent one
 * is white. */
typedef struct {
    Span3 light, backdrop;
} Layer;

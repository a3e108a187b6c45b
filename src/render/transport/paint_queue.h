/* Deferred shading of the paint inside glass.
 *
 * Shading a hit is a long chain of reads of the baked light, and on average only half of a vector's
 * paths have a hit on any one layer of paint. So the hits that show are packed into a queue, which
 * is shaded in full vectors, one short step at a time. */
#pragma once

#include "render/transport/baked_light.h"
#include "render/transport/exact_sums.h"

enum { PAINT_POINT_FLOATS = 21 };

/* Points on one marble's paint. paint_queue_simd.h gives the floats their names. */
typedef struct {
    alignas(64) float floats[PAINT_POINT_FLOATS][SPAN + MAX_LANES];
    int count;
    const Marble *marble;
    const MarbleLight *light;
    ExactSum *sums; /* to which the points' light is added */
} PaintQueue;

/* Shades the queue's points, and empties it. */
DECLARE_KERNEL(shade_paint, PaintQueue *queue);

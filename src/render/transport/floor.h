/* The kernels that shade the floor: the steps of trace_floor(), and its shadows alone. */
#pragma once

#include "render/transport/trace.h"

/* The narrowest vectors of any instruction set. */
enum { MIN_LANES = 4 };

/* The mirror rays of the vectors of a span that hit the floor. */
typedef struct {
    Rays rays;
    MirrorRays mirror;
    int starts[SPAN /
               MIN_LANES]; /* in the first span, of the vector at MIN_LANES times the index */
    Span3 radiance;        /* of the floor under each ray */
    Span3 transmittance;   /* of the floor there, if it is a catcher */
} FloorBounce;

/* Adds the floor's own light, takes what it hides out of the rays' throughputs, and aims the mirror
 * rays, but for their spread. */
DECLARE_KERNEL(shade_floor, Span3 *light, Rays *rays, FloorBounce *bounce,
               const TraceContext *trace);

/* Adds the light that the mirror rays have found. */
DECLARE_KERNEL(add_mirror_images, Span3 *light, Rays *rays, const FloorBounce *bounce,
               const Span3 *mirrored);

/* What the marbles multiply the floor's light by, where each ray meets it. That is 1 off the floor.
 */
DECLARE_KERNEL(find_floor_shadows, Span3 *shadows, const Rays *rays, const TraceContext *trace);

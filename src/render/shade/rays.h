/* Rays that have left the ball, or never met it, and the environment that they see. */
#pragma once

#include "image/map.h"
#include "render/march/hits.h"

typedef struct {
    Span3 origin, direction; /* the direction has unit length */
    Span3 weight;            /* how much of what it sees counts */
    float footprint[SPAN];   /* the angle between it and the next sample's, in radians */
    float spread; /* what a rough surface adds to that; the environment is blurred by it already */
} Rays;

DECLARE_KERNEL(aim_camera, Rays *rays, const Lens *lens, const Moment *moment, Samples samples);

/* Adds a map's light along each ray. If it has levels, wide rays read the small ones. */
DECLARE_KERNEL(add_environment, Span3 *light, const Map *map, const Rays *rays, int count);

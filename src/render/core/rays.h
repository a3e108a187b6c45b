/* Rays in the open air between marbles. Each is a cone (Amanatides, 1984), so that whatever it hits
 * can be filtered to its width. That is how the picture stays smooth with no random samples. */
#pragma once

#include "image/map.h"
#include "render/core/span.h"

typedef struct {
    Span3 origin, direction; /* the direction has unit length */
    Span3 throughput;        /* the share of the light that a ray finds which reaches its pixel */
    float footprint[SPAN];   /* the angle between a ray and the next sample's, in radians */
    float spread;            /* what a rough surface has added to every ray's angle */
    float source_radius;     /* of the marble that the rays left, or 1 for the camera's */

    /* What a ray sees if it hits nothing: the environment, already blurred by `spread`, or NULL for
     * the backdrop. */
    const Map *environment;
    int count;

    /* Rays that leave a marble are in the order of the hits that they came of, unless these are
     * set. Then they hold the index of each ray's hit, and the share of that hit's beam that it is.
     */
    const float *parents, *areas;
} Rays;

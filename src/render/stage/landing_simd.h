#pragma once

#include "image/map_simd.h"
#include "render/stage/floor.h"

/* A ray with less weight than this is not worth following over the floor. */
#define UNSEEN 0.002F

/* A vector of rays on the floor. */
typedef struct {
    int start;             /* in the span */
    vvec3 place, turned;   /* in the world's axes, and in the glow's */
    vfloat out;            /* from the floor's centre */
    vfloat width, mip;     /* of a ray's footprint, in radii and in the glow's map */
    vfloat opacity;        /* the floor fades out at its rim */
    vfloat through;        /* how much of the backdrop a catcher lets by */
    vfloat bare;           /* the share that no wall hides */
    vvec3 daylight, light; /* on a white floor */
    vvec3 glow;            /* the colour of a level of 1 in the glow's map */
} Landing;

SIMD void find_glow(Cell *cell, const Floor *floor, vvec3 place, Mip mip) {
    map_find_flat(cell, &floor->glow, VECTOR_WORDS, place.x * (0.5F / floor->radius) + 0.5F,
                  place.z * (0.5F / floor->radius) + 0.5F, mip);
}

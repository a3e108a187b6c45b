/* A vector of hits on the floor, with the light that has been found for them so far. */
#pragma once

#include "image/map_simd.h"
#include "render/transport/floor_glow.h"
#include "render/world/floor_simd.h"

typedef struct {
    const FloorHit *hit;
    vvec3 irradiance;    /* over pi, without the glow */
    vvec3 glow;          /* the colour of a level of 1 in the glow's map */
    vvec3 map_point;     /* the hit's point, in the axes of that map */
    vfloat mip;          /* of that map, for the hit's width */
    vvec3 radiance;      /* that the floor sends back */
    vvec3 transmittance; /* of a catcher, towards the backdrop */
    vfloat bare;         /* the share that no wall hides */
} FloorSample;

SIMD void find_glow(Cell *cell, const Map *map, const Floor *floor, vvec3 point, Mip mip) {
    map_find_flat(cell, map, VECTOR_WORDS, point.x * (0.5F / floor->radius) + 0.5F,
                  point.z * (0.5F / floor->radius) + 0.5F, mip);
}

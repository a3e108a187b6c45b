/* The light on the floor: the key light and the rest of the sky, less each marble's shadow, plus
 * its caustic and its glow. */
#pragma once

#include "light/caustic.h"
#include "render/world/world.h"

/* A marble's averages over its disc, which stand in for it wherever its detail cannot show. */
typedef struct {
    Color color;         /* of its contents */
    Color radiance;      /* that they send out, in the world's light */
    Color transmittance; /* of the whole marble */
} Proxy;

/* What one marble casts on the floor. */
typedef struct {
    Float3 centre;
    float radius;
    float height;        /* of its centre over the floor, in radii */
    float ambient_leak;  /* how much of the ambient light that it blocks gets through it */
    Caustic caustic;     /* its map may be empty */
    Map blurred_caustic; /* as seen through the marble, if that is rough */
    Color caustic_gain, glow;
} FloorShadow;

/* Light spread over the floor from the marbles. Both maps may be empty. */
typedef struct {
    /* It has mips. A texel's three words are the glow, the absorption, and the glow on a wall's
     * face. */
    Map glow;
    Map clearance; /* how many rows or columns off the nearest wall is, if the walls are raised */
} FloorGlow;

typedef struct {
    KeyLight key;
    FloorShadow *shadows;
    int count;
    Bvh bvh; /* of the patches of floor that the shadows reach */

    float glow_extent; /* how far the largest marble's glow goes */
    FloorGlow maps;
    Rotation to_glow; /* from the world's axes to the maps' */
} FloorLight;

/* Its assets go into the world's lease. Free it even after a failure. */
marbler_status floor_light_create(FloorLight *light, const World *world, const Proxy *proxies,
                                  marbler_error *error);
void floor_light_free(FloorLight *light);

/* All of `light` but its maps must be set. */
FloorGlow acquire_floor_glow(Lease *lease, const Floor *floor, const FloorLight *light);

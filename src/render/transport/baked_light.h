/* The light that falls on each marble and on the floor. It does not depend on the camera, so it is
 * worked out before any pixel, and camera rays only read it. */
#pragma once

#include "render/transport/floor_light.h"
#include "render/transport/paint_light.h"

typedef struct {
    /* The environment, blurred as the surface's roughness blurs what it reflects and refracts. */
    Map reflected, refracted;
    float glint_widening; /* of a mirror ray's footprint, so that a sun's glint does not flicker */

    Map irradiance; /* on a classic surface, over pi and by the normal */
    PaintLight paint;
    const Voxels *in_scattering; /* NULL if nothing scatters, or there is no light */
    float brightness;            /* multiplies that grid */
} MarbleLight;

typedef struct {
    MarbleLight *marbles;
    Proxy *proxies; /* of each marble; set only if there is a floor or a second marble */
    FloorLight floor;
} BakedLight;

/* Its assets go into the world's leases. Free it even after a failure. */
marbler_status baked_light_create(BakedLight *light, const World *world, marbler_error *error);
void baked_light_free(BakedLight *light);

/* About how bright a cloud whose colour is 1 looks, before the exposure. */
static inline double cloud_gain(const Marble *marble, Environment environment) {
    return marble->surface.optics.refracts
               ? 1
               : environment.brightness + marble->surface.classic.emission;
}

/* The light that falls on each marble and on the floor. It does not depend on the camera, so it is
 * worked out before any pixel, and camera rays only read it. bake/ works it out. */
#pragma once

#include "render/transport/floor_glow.h"
#include "render/transport/floor_light.h"
#include "render/transport/paint_light.h"

typedef struct {
    /* The environment, blurred as the surface's roughness blurs what it reflects and refracts. */
    Map reflected, refracted;
    Map glossy;           /* the environment as metal paint mirrors it; empty if there is none */
    float glint_widening; /* of a mirror ray's footprint, so that a sun's glint does not flicker */

    /* Irradiance over pi, by the normal: on a classic surface, or on fine paint inside glass. */
    Map irradiance;
    PaintLight paint;
    Voxels in_scattering; /* empty if nothing scatters, or there is no light */
} MarbleLight;

/* A marble's averages over its disc, which stand in for it wherever its detail cannot show. */
typedef struct {
    /* The radiance that it reflects, scatters and lets through towards the unit direction d is
     * about `mean` + d.x gradient[0] + d.y gradient[1] + d.z gradient[2]. Lamps' glints are not in
     * it. */
    Color mean, gradient[3];
    Color emission;
    Color color; /* of its contents, which is the colour of its glow on the floor */
} Proxy;

static inline Color proxy_radiance(const Proxy *proxy, Float3 towards) {
    Color radiance;
    for (int c = 0; c < 3; c++) {
        const float value = proxy->mean.rgb[c] + proxy->gradient[0].rgb[c] * towards.x +
                            proxy->gradient[1].rgb[c] * towards.y +
                            proxy->gradient[2].rgb[c] * towards.z;
        radiance.rgb[c] = value > 0 ? value : 0;
    }
    return radiance;
}

typedef struct {
    MarbleLight *marbles;
    Proxy *proxies; /* of each marble, or NULL if no ray needs one */
    FloorLight floor;
    FloorGlow glow;
} BakedLight;

/* About how bright a cloud whose colour is 1 looks, before the exposure. */
static inline double cloud_gain(const Marble *marble, const LightSources *sources) {
    if (marble->surface.optics.refracts) return 1;
    double gain = sources->environment.brightness + marble->surface.classic.emission;
    for (int i = 0; i < sources->placed_count; i++) gain += color_peak(sources->placed[i].color);
    return gain;
}

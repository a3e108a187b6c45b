/* The ray that any surface reflects. */
#pragma once

#include "render/marble/surfaces.h"
#include "render/medium/hits_simd.h"

/* How much the incidence changes from one sample to the next. It is bounded at the rim, where a
 * sample's own width takes in the last of the turn. */
SIMD vfloat incidence_step(const Hits *hits, int i) {
    const vfloat facing = vload(hits->cos_incidence + i), spacing = spacing_of(hits, i);
    return spacing / vsqrt(facing * facing + spacing);
}

SIMD vvec3 normal_at(const Shading *shading, int i) {
    const vvec3 point = v3_load(&shading->hits->point, i);
    return shading->bumps ? v3_normalize(v3_add(point, v3_load(shading->bumps, i))) : point;
}

/* Fills in all but the weights. */
SIMD void aim_mirror_rays(Rays *restrict rays, const Shading *shading) {
    const Hits *hits = shading->hits;
    rays->spread = shading->marble->surface.mirror_spread;
    rays->environment = &shading->marble->surface.reflection;
    rays->count = hits->count;
    const float turn =
        2 * (1 + shading->marble->surface.glint_blur); /* for each of the incidence */
    for (int i = 0; i < hits->count; i += LANES) {
        const vvec3 ray = v3_load(&hits->direction, i), normal = normal_at(shading, i);
        v3_store(&rays->origin, i, v3_load(&hits->point, i));
        v3_store(&rays->direction, i, v3_along(ray, normal, 2 * vabs(v3_dot(ray, normal))));
        vstore(rays->footprint + i, turn * incidence_step(hits, i));
    }
}

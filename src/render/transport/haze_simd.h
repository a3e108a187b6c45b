/* Single scattering by a haze, which is what rough glass makes of small bubbles. The haze along a
 * segment is gathered into one hit, which is composited like paint. The light that it stops goes on
 * as one *diffuse* path: a beam so wide that it shows no image, and is not split again. */
#pragma once

#include "render/interior/shape_simd.h"

/* How wide a diffuse path is, in radians. A bubble of air turns light by about this on average. */
#define DIFFUSE_ANGLE 0.9F

/* Adds a segment's haze as the last of its hits, and aims the beam that it scatters. Returns false,
 * having done neither, if no lane meets any. */
static bool intersect_haze(SurfaceHits *hits, Beam *scattered, const Interior *interior,
                           const ShapeQuery *query) {
    Haze haze = {0};
    for (const Shape *shape = interior->shapes; shape < interior->shapes + interior->shape_count;
         shape++) {
        if (shape->kind->add_haze) shape->kind->add_haze(&haze, shape->data, query, hits);
    }
    if (!vany(vpositive(haze.coverage))) return false;

    /* The parts of a haze overlap at random, so they hide each other by Beer and Lambert's law. */
    const vfloat per_coverage = 1 / (haze.coverage + 1e-20F),
                 distance = haze.distance * per_coverage,
                 alpha =
                     vwhere(vpositive(haze.coverage), -vexp2m1(haze.coverage * (float)-M_LOG2E));
    hits->items[hits->count++] = (SurfaceHit){distance, alpha, .alpha = alpha};

    const Beam *beam = query->beam;
    *scattered =
        (Beam){beam_point(beam, distance),
               .direction = v3_normalize(v3_along(beam->direction, haze.deflection, per_coverage))};
    const Footprint section = beam_section(beam, distance);
    for (int k = 0; k < 2; k++) {
        const vvec3 side = section.sides[k];
        scattered->differentials[k] =
            (Differential){side, v3_scale(side, DIFFUSE_ANGLE / (v3_length(side) + 1e-9F))};
    }
    return true;
}

/* Part of a diffuse path is always within the critical angle. So the index that it meets falls to 1
 * at a grazing angle, and it gets through everywhere without a sharp edge. */
SIMD void soften_interface(Interface *interface, const Beam *beam, vmask is_diffuse) {
    const vfloat eta = interface->eta,
                 sine_squared = 1 - vsquare(v3_dot(beam->direction, interface->normal));
    interface->eta = vselect(vboth(is_diffuse, vless(vsplat(1), eta)),
                             eta / vsqrt(1 + vmax(eta * eta - 1, vsplat(0)) * sine_squared), eta);
}

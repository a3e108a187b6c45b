/* Shadow rays with no sampling. A lamp and a marble are both discs in a point's sky, so how much of
 * the lamp the marble hides is known in closed form. Every marble counts as opaque here: the light
 * that gets through glass is its caustic, which is added apart. */
#pragma once

#include "light/lamps.h"
#include "render/core/bvh_simd.h"
#include "render/lights/lamp_simd.h"
#include "render/world/world.h"

/* A footprint blurs a shadow much as a larger lamp would. */
SIMD vfloat hidden_by(const BvhNode *ball, const BeamBounds *cone, float lamp_turns) {
    const vvec3 to_centre = v3_subtract(v3_float3(ball->centre), cone->origin);
    const vfloat along = v3_dot(to_centre, cone->direction), squared = v3_dot(to_centre, to_centre),
                 aside = v3_length(v3_along(to_centre, cone->direction, -along)),
                 tangent = vsqrt(vmax(squared - ball->radius * ball->radius, vsplat(0)));
    const vfloat blur = cone->radius / vsqrt(squared + 1e-20F) * (float)(1 / (2 * PI));
    return eclipse(vmin(vhypot(vsplat(lamp_turns), blur), vsplat(0.25F)),
                   vatan2_turns(vsplat(ball->radius), tangent), vatan2_turns(aside, along));
}

/* A vector of points that a lamp may light. */
typedef struct {
    vvec3 point;
    vfloat width;    /* of the footprint round each */
    vmask is_wanted; /* the other lanes come out unshadowed */
} ShadowQuery;

/* How much of a lamp each of `count` vectors of points sees. `strength` scales the shadows, and the
 * marble `own` casts none. */
SIMD void find_lamp_visibility(vfloat *visibility, const ShadowQuery *queries, int count,
                               const World *world, const Lamp *lamp, int own, float strength) {
    const float slope = (float)tan(lamp->radius), lamp_turns = (float)(lamp->radius / (2 * PI));
    BeamBounds cones[SPAN / LANES];
    for (int v = 0; v < count; v++) {
        cones[v] = (BeamBounds){queries[v].point, v3_splat(lamp->direction),
                                vselect(queries[v].is_wanted, vsplat(1e6F), vsplat(-1)),
                                queries[v].width * 0.5F, vsplat(slope)};
        visibility[v] = vsplat(1);
    }
    BvhTraversal traversal;
    bvh_start(&traversal, world->bvh, cones, (unsigned)((1ULL << count) - 1));
    for (const BvhNode *leaf = NULL; (leaf = bvh_next_leaf(&traversal, CONES));) {
        if (leaf->primitive == own) continue;
        FOR_EACH_BIT(v, traversal.touching)
            visibility[v] *= 1 - vwhere(bounds_touch(&cones[v], CONES, leaf),
                                        strength * hidden_by(leaf, &cones[v], lamp_turns));
    }
}

/* Shadow rays with no sampling. A lamp and a marble are both discs in a point's sky, so how much of
 * the lamp the marble hides is known in closed form. Every marble counts as opaque here: the light
 * that gets through glass is its caustic, which is added apart. */
#pragma once

#include "light/lamps.h"
#include "render/core/bvh_simd.h"
#include "render/lights/lamp_simd.h"
#include "render/world/world.h"

/* What one ball hides of a lamp. */
typedef struct {
    vfloat share;
    vvec3
        side; /* from the lamp's centre towards the ball's; of unit length unless they are close */
} Eclipse;

/* A footprint blurs a shadow much as a larger lamp would. */
SIMD Eclipse hidden_by(const BvhNode *ball, const BeamBounds *cone, float lamp_turns) {
    const vvec3 to_centre = v3_subtract(v3_float3(ball->centre), cone->origin);
    const vfloat along = v3_dot(to_centre, cone->direction), squared = v3_dot(to_centre, to_centre);
    const vvec3 offset = v3_along(to_centre, cone->direction, -along);
    const vfloat aside = v3_length(offset),
                 tangent = vsqrt(vmax(squared - ball->radius * ball->radius, vsplat(0)));
    const vfloat blur = cone->radius / vsqrt(squared + 1e-20F) * (float)(1 / (2 * PI));
    return (Eclipse){eclipse(vmin(vhypot(vsplat(lamp_turns), blur), vsplat(0.25F)),
                             vatan2_turns(vsplat(ball->radius), tangent),
                             vatan2_turns(aside, along)),
                     v3_scale(offset, 1 / vmax(aside, vsplat(0.5F * ball->radius)))};
}

/* Sums over the balls that eclipse a lamp, none of which depends on their order. */
typedef struct {
    vfloat product;              /* of the shares that each leaves */
    vfloat most, total, squares; /* of the shares that each hides */
    vvec3 sides;                 /* weighted by those shares */
} Eclipses;

SIMD void add_eclipse(Eclipses *all, vfloat share, vvec3 side) {
    *all = (Eclipses){all->product * (1 - share), vmax(all->most, share), all->total + share,
                      all->squares + share * share, v3_along(all->sides, side, share)};
}

/* Balls on one side of a lamp hide the same part of it, so only the largest share counts. The
 * shares of balls on opposite sides add up, and at right angles the product is right. These are
 * blended by the mean cosine between the sides of two different balls. */
SIMD vfloat share_left(const Eclipses *all) {
    const vfloat cosine = vclamp((v3_dot(all->sides, all->sides) - all->squares) /
                                     (all->total * all->total - all->squares + 1e-4F),
                                 -1, 1);
    const vfloat limit = vselect(vpositive(cosine), 1 - all->most, vmax(1 - all->total, vsplat(0)));
    return vmix(all->product, limit, vabs(cosine));
}

/* A footprint blurs shadows by no more than this many of the largest marble's radii. A wider one
 * would have to visit much of a crowd. */
#define WIDEST_BLUR 0.75F

/* A vector of points that a lamp may light. */
typedef struct {
    vvec3 point;
    vfloat width;    /* of the footprint round each */
    vmask is_wanted; /* the other lanes come out unshadowed */
} ShadowQuery;

SIMD BeamBounds cone_to_lamp(const ShadowQuery *query, const World *world, const ShadowLamp *lamp) {
    return (BeamBounds){query->point, v3_float3(lamp->direction),
                        vselect(query->is_wanted, vsplat(1e6F), vsplat(-1)),
                        vmin(query->width * 0.5F, vsplat(WIDEST_BLUR * world->largest_radius)),
                        vsplat(lamp->slope)};
}

/* How much of a lamp each of `count` vectors of points sees. `strength` scales the shadows, and the
 * marble `own` casts none. */
SIMD void find_lamp_visibility(vfloat *visibility, const ShadowQuery *queries, int count,
                               const World *world, const ShadowLamp *lamp, int own,
                               float strength) {
    /* For a lone marble, a traversal and the sums would take as long as its eclipse. */
    if (world->count == 1) {
        const BvhNode *ball = &world->bvh.nodes[world->bvh.nodes->first_child];
        for (int v = 0; v < count; v++) {
            const BeamBounds cone = cone_to_lamp(&queries[v], world, lamp);
            const vmask touches = bounds_touch(&cone, CONES, ball);
            visibility[v] = vsplat(1);
            if (own == NO_MARBLE && vany(touches))
                visibility[v] -=
                    vwhere(touches, strength * hidden_by(ball, &cone, lamp->turns).share);
        }
        return;
    }
    BeamBounds cones[SPAN / LANES];
    Eclipses eclipses[SPAN / LANES];
    for (int v = 0; v < count; v++) {
        cones[v] = cone_to_lamp(&queries[v], world, lamp);
        visibility[v] = vsplat(1);
    }
    unsigned eclipsed = 0;
    BvhTraversal traversal;
    bvh_start(&traversal, world->bvh, cones, (unsigned)((1ULL << count) - 1));
    for (const BvhNode *leaf = NULL; (leaf = bvh_next_leaf(&traversal, CONES));) {
        if (leaf->primitive == own) continue;
        FOR_EACH_BIT(v, traversal.touching & ~eclipsed)
            eclipses[v] = (Eclipses){.product = vsplat(1)};
        eclipsed |= traversal.touching;
        FOR_EACH_BIT(v, traversal.touching) {
            const Eclipse one = hidden_by(leaf, &cones[v], lamp->turns);
            add_eclipse(&eclipses[v],
                        vwhere(bounds_touch(&cones[v], CONES, leaf), strength * one.share),
                        one.side);
        }
    }
    FOR_EACH_BIT(v, eclipsed) visibility[v] = share_left(&eclipses[v]);
}

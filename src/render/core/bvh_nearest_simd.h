/* Walks a Bvh from near to far, for one vector of CYLINDERS that look for their nearest hit. A
 * caller shortens its beams at each hit, so most of what lies behind the hits is never reached.
 *
 * Unlike in bvh_simd.h, the order of the leaves depends on all the lanes. So this suits only a
 * search whose result is the same in any order. It also does without may_touch(), whose margin is
 * wider than the triangles of a fine mesh. */
#pragma once

#include "render/core/bvh_simd.h"

typedef struct {
    Bvh bvh;
    const BeamBounds *bounds;
    BeamBounds capsule; /* round the beams, as long as they were at the start */
    int count;
    struct {
        const BvhNode *node;
        float depth; /* of its centre along the capsule */
    } stack[BVH_STACK];
} NearestFirst;

/* The capsule stands in for the beams at a node that is this many times as wide. */
#define CAPSULES_A_NODE 3

/* Some beam must have a length. */
SIMD void nearest_first_start(NearestFirst *walk, Bvh bvh, const BeamBounds *bounds) {
    walk->bvh = bvh;
    walk->bounds = bounds;
    walk->stack[0].node = bvh.nodes;
    walk->count = bvh.nodes->children > 0;
    walk->capsule = capsule_round(bounds);
}

/* A bit for each of a vector of spheres that one of the beams in `lanes` may touch. */
SIMD unsigned spheres_touched(const BeamBounds *bounds, unsigned lanes, vvec3 centres,
                              vfloat radii) {
    vmask is_touched = vless(radii, radii);
    for (; lanes; lanes &= lanes - 1) {
        const BeamBounds one = one_beam(bounds, (unsigned)__builtin_ctz(lanes), CYLINDERS);
        is_touched = veither(is_touched, bounds_touch_sphere(&one, CYLINDERS, centres, radii));
    }
    return vbits(is_touched);
}

/* Pushes the children that the beams in `lanes` may touch, so that the nearest is on top. */
SIMD void push_nearest_last(NearestFirst *walk, const BvhNode *node, unsigned lanes) {
    const BvhFamily *family = &walk->bvh.families[node->family];
    const bool is_wide = node->radius > CAPSULES_A_NODE * walk->capsule.radius[0];
    const int bottom = walk->count;
    for (int k = 0; k < node->children; k += LANES) {
        const vvec3 centres = {vload(family->x + k), vload(family->y + k), vload(family->z + k)};
        const vfloat radii = vload(family->radius + k),
                     depths = dot_loosely(centres, walk->capsule.direction);
        unsigned touched =
            is_wide ? vbits(bounds_touch_sphere(&walk->capsule, CYLINDERS, centres, radii))
                    : spheres_touched(walk->bounds, lanes, centres, radii);
        for (touched &= vbits(vless_int(vcount_from(k), node->children)); touched;
             touched &= touched - 1) {
            const int lane = __builtin_ctz(touched);
            const BvhNode *child = walk->bvh.nodes + node->first_child + k + lane;
            int place = walk->count++;
            /* Leaves that share a parent are too close together to be worth sorting. */
            for (; child->children > 0 && place > bottom &&
                   walk->stack[place - 1].depth < depths[lane];
                 place--)
                walk->stack[place] = walk->stack[place - 1];
            walk->stack[place].node = child;
            walk->stack[place].depth = depths[lane];
        }
    }
}

/* The next leaf that some beam may touch, or NULL after the last. */
SIMD const BvhNode *nearest_first_next(NearestFirst *walk) {
    const BeamBounds *bounds = walk->bounds;
    while (walk->count > 0) {
        const BvhNode *node = walk->stack[--walk->count].node;
        const unsigned lanes = vbits(bounds_touch(bounds, CYLINDERS, node));
        if (lanes == 0) continue;
        if (node->children == 0) return node;
        push_nearest_last(walk, node, lanes);
    }
    return NULL;
}

/* The one traversal of a Bvh. It is a packet traversal (Wald and others, 2001): up to a span of
 * beams go down the tree together, with a bit for each vector of them that still touches the node.
 *
 *     BvhTraversal traversal;
 *     bvh_start(&traversal, bvh, bounds, vectors);
 *     for (const BvhNode *leaf; (leaf = bvh_next_leaf(&traversal, CONES));) ...
 */
#pragma once

#include "base/maths_simd.h"
#include "render/core/bvh.h"

/* A volume that holds each lane's beam. Shortening it between leaves prunes the rest of the walk.
 */
typedef struct {
    vvec3 origin, direction;
    vfloat length; /* a lane with a negative length touches nothing */
    vfloat radius; /* at the origin */
    vfloat slope;  /* the radius gained over one unit of length; unused for CYLINDERS */
} BeamBounds;

/* Callers pass a constant, so that cylinders pay nothing for the cones' arithmetic. */
typedef enum { CYLINDERS, CONES } BoundsShape;

SIMD vmask bounds_touch(const BeamBounds *bounds, BoundsShape shape, const BvhNode *node) {
    const vvec3 to_centre = v3_subtract(v3_float3(node->centre), bounds->origin);
    const vfloat along =
        vmin(vmax(v3_dot(to_centre, bounds->direction), vsplat(0)), bounds->length);
    const vvec3 aside = v3_along(to_centre, bounds->direction, -along);
    vfloat reach = node->radius + bounds->radius;
    if (shape == CONES) reach += bounds->slope * (along + node->radius);
    return vboth(vless(v3_dot(aside, aside), reach * reach),
                 vnot(vless(bounds->length, vsplat(0))));
}

SIMD vfloat dot_loosely(vvec3 a, vvec3 b) {
    return vfuse_loosely(a.x, b.x, vfuse_loosely(a.y, b.y, a.z * b.z));
}

/* Whether bounds_touch() may hold in any lane. It takes half of the work, by expanding the squared
 * distance. That loses digits, so the distance is taken to be a little less. */
SIMD bool any_may_touch(const BeamBounds *bounds, BoundsShape shape, const BvhNode *node) {
    const vvec3 to_centre = v3_subtract(v3_float3(node->centre), bounds->origin);
    const vfloat along = dot_loosely(to_centre, bounds->direction),
                 nearest = vmin(vmax(along, vsplat(0)), bounds->length),
                 squared = vfuse_loosely(nearest, vfuse_loosely(along, vsplat(-2), nearest),
                                         dot_loosely(to_centre, to_centre) * (1 - 2e-5F));
    vfloat reach = node->radius + bounds->radius;
    if (shape == CONES) reach = vfuse_loosely(bounds->slope, nearest + node->radius, reach);
    return vany(vboth(vless(squared, reach * reach), vnot(vless(bounds->length, vsplat(0)))));
}

/* A tree of a billion leaves is 8 levels deep, and each level leaves fewer than BVH_WIDTH nodes
 * waiting. */
enum { BVH_STACK = 8 * BVH_WIDTH };

/* A cylinder with round ends that holds a whole vector of beams. */
typedef struct {
    Float3 origin, direction;
    float length, radius;
} Capsule;

typedef struct {
    const BvhNode *nodes;
    const BeamBounds *bounds;
    unsigned touching; /* a bit for each vector that touches the leaf which was returned last */
    bool has_capsule;
    Capsule capsule;
    int count;
    struct {
        const BvhNode *node;
        unsigned vectors;
    } stack[BVH_STACK];
} BvhTraversal;

/* `vectors` has a bit for each entry of `bounds` that takes part. */
SIMD void bvh_start(BvhTraversal *traversal, Bvh bvh, const BeamBounds *bounds, unsigned vectors) {
    traversal->nodes = traversal->stack[0].node = bvh.nodes;
    traversal->stack[0].vectors = vectors;
    traversal->bounds = bounds;
    traversal->has_capsule = false;
    traversal->count = vectors != 0 && bvh.nodes->children > 0;
}

/* A capsule that is wider than this share of the tree would touch more nodes than it saves. */
#define WIDEST_CAPSULE 0.1F

/* Starts a traversal by one vector of CYLINDERS. If they lie close together, one capsule goes down
 * the tree in their place, and meets four of a node's children at once. Leaves that no beam touches
 * may then be returned too. */
SIMD void bvh_start_bundle(BvhTraversal *traversal, Bvh bvh, const BeamBounds *bounds) {
    const vmask takes_part = vpositive(bounds->length);
    const unsigned lanes = vbits(takes_part);
    bvh_start(traversal, bvh, bounds, lanes != 0);
    if (lanes == 0) return;
    const int a = __builtin_ctz(lanes), b = 31 - __builtin_clz(lanes);
    const vvec3 ends[] = {bounds->origin,
                          v3_along(bounds->origin, bounds->direction, bounds->length)};
    Float3 middles[2];
    for (int i = 0; i < 2; i++)
        middles[i] = (Float3){(ends[i].x[a] + ends[i].x[b]) / 2, (ends[i].y[a] + ends[i].y[b]) / 2,
                              (ends[i].z[a] + ends[i].z[b]) / 2};
    const vvec3 origin = v3_float3(middles[0]), way = v3_subtract(v3_float3(middles[1]), origin);
    const vfloat length = v3_length(way) + 1e-9F;
    const vvec3 direction = v3_scale(way, 1 / length);
    vfloat squared = vsplat(0);
    for (int i = 0; i < 2; i++) {
        const vvec3 to_end = v3_subtract(ends[i], origin),
                    aside = v3_along(to_end, direction,
                                     -vmin(vmax(v3_dot(to_end, direction), vsplat(0)), length));
        squared = vmax(squared, v3_dot(aside, aside));
    }
    const vfloat reach = vwhere(takes_part, vsqrt(squared) + bounds->radius);
    if (vany(vless(vsplat(WIDEST_CAPSULE * bvh.nodes->radius), reach))) return;
    float radius = 0;
    for (int lane = 0; lane < LANES; lane++) radius = reach[lane] > radius ? reach[lane] : radius;
    traversal->has_capsule = true;
    traversal->capsule = (Capsule){
        middles[0], {direction.x[0], direction.y[0], direction.z[0]}, length[0], radius + 1e-4F};
}

SIMD void test_four_by_capsule(unsigned touching[4], const BvhNode *children,
                               const Capsule *capsule) {
    typedef float Four __attribute__((vector_size(4 * 4)));
    typedef int32_t FourBits __attribute__((vector_size(4 * 4)));
    Four nodes[4]; /* each one's centre and radius */
    for (int k = 0; k < 4; k++) memcpy(&nodes[k], &children[k], sizeof *nodes);
    const Four xy01 = __builtin_shufflevector(nodes[0], nodes[1], 0, 4, 1, 5),
               xy23 = __builtin_shufflevector(nodes[2], nodes[3], 0, 4, 1, 5),
               zr01 = __builtin_shufflevector(nodes[0], nodes[1], 2, 6, 3, 7),
               zr23 = __builtin_shufflevector(nodes[2], nodes[3], 2, 6, 3, 7);
    const Four x = __builtin_shufflevector(xy01, xy23, 0, 1, 4, 5) - capsule->origin.x,
               y = __builtin_shufflevector(xy01, xy23, 2, 3, 6, 7) - capsule->origin.y,
               z = __builtin_shufflevector(zr01, zr23, 0, 1, 4, 5) - capsule->origin.z,
               reach = __builtin_shufflevector(zr01, zr23, 2, 3, 6, 7) + capsule->radius;
    const Float3 way = capsule->direction;
    const Four along = x * way.x + y * way.y + z * way.z, dx = x - along * way.x,
               dy = y - along * way.y, dz = z - along * way.z;
    const FourBits touches = (dx * dx + dy * dy + dz * dz < reach * reach) & (along > -reach) &
                             (along < reach + capsule->length);
    for (int k = 0; k < 4; k++) touching[k] = (unsigned)touches[k] & 1;
}

/* Sets, for each child of a node, a bit for each of those vectors that may touch it. All are
 * tested against one vector before the next, which keeps that vector in registers. */
SIMD void test_children(unsigned touching[BVH_WIDTH], const BvhNode *children, int count,
                        const BeamBounds *bounds, unsigned vectors, BoundsShape shape) {
    memset(touching, 0, BVH_WIDTH * sizeof *touching);
    for (; vectors; vectors &= vectors - 1) {
        const int i = __builtin_ctz(vectors);
        const BeamBounds own = bounds[i];
        for (int k = 0; k < count; k++)
            touching[k] |= (unsigned)any_may_touch(&own, shape, children + k) << i;
    }
}

/* The next leaf that some beam may touch, or NULL after the last. Leaves come in an order that
 * depends on the tree alone, so a lane's result never depends on the other lanes. */
SIMD const BvhNode *bvh_next_leaf(BvhTraversal *traversal, BoundsShape shape) {
    for (int count = traversal->count; count > 0;) {
        const BvhNode *node = traversal->stack[--count].node;
        const unsigned vectors = traversal->stack[count].vectors;
        if (node->children == 0) {
            traversal->count = count;
            traversal->touching = vectors;
            return node;
        }
        const BvhNode *children = traversal->nodes + node->first_child;
        unsigned touching[BVH_WIDTH];
        if (traversal->has_capsule) {
            for (int k = 0; k < node->children; k += 4)
                test_four_by_capsule(touching + k, children + k, &traversal->capsule);
        } else {
            test_children(touching, children, node->children, traversal->bounds, vectors, shape);
        }
        for (int k = 0; k < node->children; k++) {
            traversal->stack[count].node = children + k;
            traversal->stack[count].vectors = touching[k];
            count += touching[k] != 0;
        }
    }
    return NULL;
}

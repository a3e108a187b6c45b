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
    return vless(v3_dot(aside, aside), vselect(vless(along, vsplat(0)), vsplat(0), reach * reach));
}

/* Median splits keep a tree of a billion leaves under 16 levels deep, and each level leaves at most
 * three nodes waiting. */
enum { BVH_STACK = 64 };

typedef struct {
    const BvhNode *nodes;
    const BeamBounds *bounds;
    unsigned touching; /* a bit for each vector that touches the leaf which was returned last */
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
    traversal->count = vectors != 0 && bvh.nodes->children > 0;
}

SIMD unsigned vectors_touching(const BeamBounds *bounds, unsigned vectors, BoundsShape shape,
                               const BvhNode *node) {
    if (vectors == 1) return vany(bounds_touch(bounds, shape, node));
    unsigned touching = 0;
    FOR_EACH_BIT(i, vectors) touching |= (unsigned)vany(bounds_touch(&bounds[i], shape, node)) << i;
    return touching;
}

/* The next leaf that some beam touches, or NULL after the last. Leaves come in an order that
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
        for (int i = 0; i < node->children; i++) {
            const BvhNode *child = traversal->nodes + node->first_child + i;
            const unsigned touching = vectors_touching(traversal->bounds, vectors, shape, child);
            traversal->stack[count].node = child;
            traversal->stack[count].vectors = touching;
            count += touching != 0;
        }
    }
    return NULL;
}

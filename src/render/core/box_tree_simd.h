/* Walks a BoxTree from near to far, for one vector of cylindrical beams that look for their nearest
 * hit. A caller shortens its beams at each hit, so most of what lies behind the hits is never
 * reached.
 *
 * Unlike in bvh_simd.h, the order of the leaves depends on all the lanes. So this suits only a
 * search whose result is the same in any order. */
#pragma once

#include "render/core/box_tree.h"
#include "render/core/bvh_simd.h"

/* Beams, as the slab test needs them. A beam is as far along as `low * per_length + to_low` where
 * it crosses a box's lower plane on one axis, and likewise for the upper plane. The offsets include
 * its radius. */
typedef struct {
    vfloat per_length[3], to_low[3], to_high[3];
    vfloat length;
} SlabBeams;

SIMD SlabBeams slab_beams_of(const BeamBounds *bounds) {
    const vfloat origin[] = {bounds->origin.x, bounds->origin.y, bounds->origin.z},
                 direction[] = {bounds->direction.x, bounds->direction.y, bounds->direction.z};
    SlabBeams beams = {.length = bounds->length};
    for (int axis = 0; axis < 3; axis++) {
        const vfloat scale = 1 / vflip_sign(vabs(direction[axis]) + 1e-12F, (vuint)direction[axis]);
        beams.per_length[axis] = scale;
        beams.to_low[axis] = (-bounds->radius - origin[axis]) * scale;
        beams.to_high[axis] = (bounds->radius - origin[axis]) * scale;
    }
    return beams;
}

/* One lane's beam, in every lane. */
SIMD SlabBeams one_slab_beam(const SlabBeams *all, int lane) {
    SlabBeams one = {.length = vsplat(all->length[lane])};
    for (int axis = 0; axis < 3; axis++) {
        one.per_length[axis] = vsplat(all->per_length[axis][lane]);
        one.to_low[axis] = vsplat(all->to_low[axis][lane]);
        one.to_high[axis] = vsplat(all->to_high[axis][lane]);
    }
    return one;
}

typedef struct {
    vfloat low[3], high[3];
} Boxes;

/* How far along each beam enters its lane's box, or infinity if it misses. */
SIMD vfloat distance_into(const Boxes *boxes, const SlabBeams *beams) {
    vfloat entry = vsplat(0), exit = beams->length;
    for (int axis = 0; axis < 3; axis++) {
        const vfloat a = vfuse_loosely(boxes->low[axis], beams->per_length[axis],
                                       beams->to_low[axis]),
                     b = vfuse_loosely(boxes->high[axis], beams->per_length[axis],
                                       beams->to_high[axis]);
        entry = vmax(entry, vmin(a, b));
        exit = vmin(exit, vmax(a, b));
    }
    return vselect(vless(exit, entry), vsplat(INFINITY), entry);
}

/* A child that waits to be visited. */
typedef struct {
    const BoxNode *parent;
    int slot;
} WaitingBox;

typedef struct {
    const BoxNode *nodes;
    SlabBeams beams;       /* shorten their `length` between leaves */
    SlabBeams capsule;     /* round the beams, as long as they were at the start */
    float widest_by_beams; /* the capsule stands in for the beams at any larger node */
    int count;
    WaitingBox stack[BOX_TREE_DEPTH * BOX_TREE_WIDTH];
} NearestFirst;

/* A walk's `widest_by_beams`, in its capsule's radii. */
#define CAPSULES_A_NODE 12

/* Where the beams in `lanes` first enter each of a vector of a node's children. */
SIMD vfloat distances_into_children(const NearestFirst *walk, const BoxNode *node, int first,
                                    unsigned lanes) {
    Boxes boxes;
    for (int axis = 0; axis < 3; axis++) {
        boxes.low[axis] = vload(node->low[axis] + first);
        boxes.high[axis] = vload(node->high[axis] + first);
    }
    if (node->size > walk->widest_by_beams) return distance_into(&boxes, &walk->capsule);
    vfloat distances = vsplat(INFINITY);
    for (; lanes; lanes &= lanes - 1) {
        const SlabBeams one = one_slab_beam(&walk->beams, __builtin_ctz(lanes));
        distances = vmin(distances, distance_into(&boxes, &one));
    }
    return distances;
}

/* Pushes the children that the beams in `lanes` may touch, so that the nearest is on top. A child
 * goes above as many as are further away, which sorts them with no branch to mispredict. Its slot
 * replaces the last bits of its distance, so that no two tie. */
SIMD void push_nearest_last(NearestFirst *walk, const BoxNode *node, unsigned lanes) {
    enum { VECTORS = BOX_TREE_WIDTH / LANES };
    union {
        vint vectors[VECTORS];
        int32_t slots[BOX_TREE_WIDTH];
    } keys;
    unsigned touched = 0;
    for (int v = 0; v < VECTORS; v++) {
        const vfloat distances = v * LANES < node->count
                                     ? distances_into_children(walk, node, v * LANES, lanes)
                                     : vsplat(INFINITY);
        keys.vectors[v] =
            ((vint)distances & (INT32_MAX - BOX_TREE_WIDTH + 1)) | vcount_from(v * LANES);
        touched |= vbits(vless(distances, vsplat(INFINITY))) << v * LANES;
    }
    touched &= (1U << node->count) - 1;
    const int top = (walk->count += __builtin_popcount(touched)) - 1;
    for (unsigned rest = touched; rest; rest &= rest - 1) {
        const int slot = __builtin_ctz(rest);
        unsigned nearer = 0;
        for (int v = 0; v < VECTORS; v++)
            nearer |= vbits(vless_int(keys.vectors[v], keys.slots[slot])) << v * LANES;
        walk->stack[top - __builtin_popcount(nearer & touched)] = (WaitingBox){node, slot};
    }
}

/* Some beam must have a length. */
SIMD void nearest_first_start(NearestFirst *walk, BoxTree tree, const BeamBounds *bounds) {
    const BeamBounds capsule = capsule_round(bounds);
    walk->nodes = tree.nodes;
    walk->beams = slab_beams_of(bounds);
    walk->capsule = slab_beams_of(&capsule);
    walk->widest_by_beams = CAPSULES_A_NODE * capsule.radius[0];
    walk->count = 0;
    push_nearest_last(walk, tree.nodes, vbits(vpositive(bounds->length)));
}

enum { NO_PRIMITIVE = -1 };

/* The next primitive that some beam may touch, or NO_PRIMITIVE after the last. A node is tested
 * again in its turn, since hits may have shortened the beams while it waited. */
SIMD int nearest_first_next(NearestFirst *walk) {
    while (walk->count > 0) {
        const WaitingBox next = walk->stack[--walk->count];
        const int child = next.parent->children[next.slot];
        if (child < 0) return ~child;
        Boxes box;
        for (int axis = 0; axis < 3; axis++) {
            box.low[axis] = vsplat(next.parent->low[axis][next.slot]);
            box.high[axis] = vsplat(next.parent->high[axis][next.slot]);
        }
        const unsigned lanes = vbits(vless(distance_into(&box, &walk->beams), vsplat(INFINITY)));
        if (lanes) push_nearest_last(walk, walk->nodes + child, lanes);
    }
    return NO_PRIMITIVE;
}

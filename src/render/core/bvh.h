/* The bounding volume hierarchy for round things: a tree of spheres, up to 16 children to a node.
 * It holds the marbles of a world, and the bubbles and flakes of a marble. bvh_simd.h traverses it.
 */
#pragma once

#include "base/maths.h"

#include <marbler/marbler.h>

/* A whole number of vectors, in any instruction set. */
enum { BVH_WIDTH = 16 };

typedef struct {
    Float3 centre;
    float radius;
    int children; /* how many; 0 in a leaf */
    union {
        int first_child; /* the others follow it in the array */
        int primitive;   /* of a leaf: its index in the list that the tree was built from */
    };
    int family; /* the index of its children's spheres, unless it is a leaf */
} BvhNode;

/* The spheres of one node's children again, so that a ray can meet them all at once. */
typedef struct {
    float x[BVH_WIDTH], y[BVH_WIDTH], z[BVH_WIDTH], radius[BVH_WIDTH];
} BvhFamily;

/* The root is the first node, and is never a leaf. An empty tree's root has no
 * children. */
typedef struct {
    BvhNode *nodes;
    BvhFamily *families;
    int count; /* of the nodes */
} Bvh;

/* `bounds_of` gives the sphere round each of `count` primitives. One whose radius is 0 is left out.
 * Free the tree even after a failure. */
marbler_status bvh_create(Bvh *bvh, Ball (*bounds_of)(const void *primitives, int index),
                          const void *primitives, int count, marbler_error *error);
void bvh_free(Bvh *bvh);

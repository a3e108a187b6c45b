/* Builds a Bvh from the top down, by median splits: a node's leaves are halved along their
 * longest axis, and each half is halved again, which gives four children. */
#include "render/core/bvh.h"

#include "base/error.h"

#include <stdlib.h>

typedef struct {
    Vec3 low, high;
} Bounds;

static float along(const BvhNode *leaf, int axis) {
    return axis == 0 ? leaf->centre.x : axis == 1 ? leaf->centre.y : leaf->centre.z;
}

static Bounds box_round(const BvhNode *leaves, int count) {
    Bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (const BvhNode *leaf = leaves; leaf < leaves + count; leaf++) {
        const Float3 at = leaf->centre;
        box.low = (Vec3){lesser(box.low.x, at.x), lesser(box.low.y, at.y), lesser(box.low.z, at.z)};
        box.high =
            (Vec3){greater(box.high.x, at.x), greater(box.high.y, at.y), greater(box.high.z, at.z)};
    }
    return box;
}

/* Moves the lower half of the leaves along their longest axis to the front, by Hoare's
 * quickselect, and returns the size of that half. */
static int halve(BvhNode *leaves, int count) {
    const Bounds box = box_round(leaves, count);
    const Vec3 size = vec3_along(box.high, box.low, -1);
    const int axis = size.x > greater(size.y, size.z) ? 0
                     : size.y > size.z                ? 1
                                                      : 2,
              middle = count / 2;
    for (int low = 0, high = count - 1; low < high;) {
        const float pivot = along(&leaves[middle], axis);
        int i = low, j = high;
        while (i <= j) {
            while (along(&leaves[i], axis) < pivot) i++;
            while (along(&leaves[j], axis) > pivot) j--;
            if (i > j) break;
            const BvhNode swapped = leaves[i];
            leaves[i++] = leaves[j];
            leaves[j--] = swapped;
        }
        if (j < middle) low = i;
        if (middle < i) high = j;
    }
    return middle;
}

/* A sphere round some leaves. It is a little too large, so that rounding hides no leaf. */
static BvhNode sphere_round(const BvhNode *leaves, int count) {
    const Bounds box = box_round(leaves, count);
    const Vec3 centre = vec3_scale(vec3_add(box.low, box.high), 0.5);
    double radius = 0;
    for (const BvhNode *leaf = leaves; leaf < leaves + count; leaf++) {
        const Vec3 at = {leaf->centre.x, leaf->centre.y, leaf->centre.z};
        radius = greater(radius, vec3_length(vec3_along(at, centre, -1)) + leaf->radius);
    }
    return (BvhNode){{(float)centre.x, (float)centre.y, (float)centre.z},
                     .radius = (float)(radius + 1e-4 + 1e-6 * vec3_length(centre))};
}

/* Builds the subtree of tree[node]. `used` nodes are taken already; returns how many are
 * afterwards. */
static int build_subtree(BvhNode *tree, int node, int used, BvhNode *leaves, int count) {
    tree[node] = sphere_round(leaves, count);
    tree[node].first_child = used;
    tree[node].children = min_int(count, BVH_WIDTH);
    int cuts[BVH_WIDTH + 1] = {0, 1, 2, 3, 4};
    if (count > BVH_WIDTH) {
        cuts[2] = halve(leaves, count);
        cuts[1] = halve(leaves, cuts[2]);
        cuts[3] = cuts[2] + halve(leaves + cuts[2], count - cuts[2]);
        cuts[4] = count;
    }
    used += tree[node].children;
    for (int i = 0; i < tree[node].children; i++) {
        const int child = tree[node].first_child + i, size = cuts[i + 1] - cuts[i];
        if (size == 1) tree[child] = leaves[cuts[i]];
        if (size > 1) used = build_subtree(tree, child, used, leaves + cuts[i], size);
    }
    return used;
}

/* A tree of n leaves has under 2 n nodes, or 2 if n is 1. The same block has room for n more
 * after those, where the leaves are sorted. */
marbler_status bvh_create(Bvh *bvh, Ball (*bounds_of)(const void *primitives, int index),
                          const void *primitives, int count, marbler_error *error) {
    bvh->nodes = calloc(3 * (size_t)count + BVH_WIDTH, sizeof *bvh->nodes);
    if (!bvh->nodes) return NO_MEMORY(error);
    BvhNode *leaves = bvh->nodes + 2 * (size_t)count;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const Ball ball = bounds_of(primitives, i);
        if (ball.radius > 0)
            leaves[kept++] = (BvhNode){float3_of(ball.centre), (float)ball.radius, .primitive = i};
    }
    if (kept > 0) build_subtree(bvh->nodes, 0, 1, leaves, kept);
    return MARBLER_OK;
}

void bvh_free(Bvh *bvh) {
    free(bvh->nodes);
    bvh->nodes = NULL;
}

/* Builds a Bvh from the top down, by splits near the median: a node's leaves are cut in two along
 * their longest axis, and each part again, until there is one for each child. */
#include "render/core/bvh.h"

#include "base/error.h"
#include "base/memory.h"
#include "render/core/bounds.h"

#include <stdlib.h>

static float along(const BvhNode *leaf, int axis) {
    return axis == 0 ? leaf->centre.x : axis == 1 ? leaf->centre.y : leaf->centre.z;
}

static Bounds3 bounds_of_centres(const BvhNode *leaves, int count) {
    Bounds3 box = NO_BOUNDS;
    for (int i = 0; i < count; i++) bounds_grow_to_point(&box, leaves[i].centre);
    return box;
}

/* Moves the `middle` leaves that are lowest along their longest axis to the front, by Hoare's
 * quickselect. */
static void partition(BvhNode *leaves, int count, int middle) {
    const Bounds3 box = bounds_of_centres(leaves, count);
    const float x = bounds_side(&box, 0), y = bounds_side(&box, 1), z = bounds_side(&box, 2);
    const int axis = x > fmaxf(y, z) ? 0 : y > z ? 1 : 2;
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
}

/* A sphere round some leaves. It is a little too large, so that rounding hides no leaf. */
static BvhNode sphere_round(const BvhNode *leaves, int count) {
    const Bounds3 box = bounds_of_centres(leaves, count);
    const Vec3 centre = {mix(box.low[0], box.high[0], 0.5), mix(box.low[1], box.high[1], 0.5),
                         mix(box.low[2], box.high[2], 0.5)};
    double radius = 0;
    for (const BvhNode *leaf = leaves; leaf < leaves + count; leaf++) {
        const Vec3 at = {leaf->centre.x, leaf->centre.y, leaf->centre.z};
        radius = greater(radius, vec3_length(vec3_along(at, centre, -1)) + leaf->radius);
    }
    return (BvhNode){{(float)centre.x, (float)centre.y, (float)centre.z},
                     .radius = (float)(radius + 1e-4 + 1e-6 * vec3_length(centre))};
}

/* Cuts leaves into `parts` of about equal size, and sets where each begins. `first` is the index
 * of the first leaf. */
static void cut_into(int *cuts, int parts, BvhNode *leaves, int first, int count) {
    *cuts = first;
    if (parts == 1) return;
    const int lower = parts / 2, middle = (int)((int64_t)count * lower / parts);
    partition(leaves + first, count, middle);
    cut_into(cuts, lower, leaves, first, middle);
    cut_into(cuts + lower, parts - lower, leaves, first + middle, count - middle);
}

/* Builds the subtree of tree[node]. `used` nodes are taken already; returns how many are
 * afterwards. A node has as few children as will hold its leaves, so the lowest nodes are full. */
static int build_subtree(BvhNode *tree, int node, int used, BvhNode *leaves, int count) {
    int capacity = 1; /* of one child */
    while ((int64_t)capacity * BVH_WIDTH < count) capacity *= BVH_WIDTH;
    tree[node] = sphere_round(leaves, count);
    tree[node].first_child = used;
    tree[node].children = divide_up(count, capacity);
    int cuts[BVH_WIDTH + 1];
    cut_into(cuts, tree[node].children, leaves, 0, count);
    cuts[tree[node].children] = count;
    used += tree[node].children;
    for (int i = 0; i < tree[node].children; i++) {
        const int child = tree[node].first_child + i, size = cuts[i + 1] - cuts[i];
        if (size == 1) tree[child] = leaves[cuts[i]];
        if (size > 1) used = build_subtree(tree, child, used, leaves + cuts[i], size);
    }
    return used;
}

static marbler_status list_families(Bvh *bvh, marbler_error *error) {
    const int nodes = bvh->count;
    int count = 0;
    for (BvhNode *node = bvh->nodes; node < bvh->nodes + nodes; node++) {
        if (node->children > 0) node->family = count++;
    }
    bvh->families = allocate_zeros((size_t)count + 1, sizeof *bvh->families);
    if (!bvh->families) return NO_MEMORY(error);
    for (const BvhNode *node = bvh->nodes; node < bvh->nodes + nodes; node++) {
        BvhFamily *family = &bvh->families[node->family];
        for (int i = 0; i < node->children; i++) {
            const BvhNode *child = &bvh->nodes[node->first_child + i];
            family->x[i] = child->centre.x;
            family->y[i] = child->centre.y;
            family->z[i] = child->centre.z;
            family->radius[i] = child->radius;
        }
    }
    return MARBLER_OK;
}

/* A tree of n leaves has under 2 n nodes, or 2 if n is 1. The same block has room for n more
 * after those, where the leaves are sorted. */
marbler_status bvh_create(Bvh *bvh, Ball (*bounds_of)(const void *primitives, int index),
                          const void *primitives, int count, marbler_error *error) {
    *bvh = (Bvh){.nodes = calloc(3 * (size_t)count + 1, sizeof *bvh->nodes)};
    if (!bvh->nodes) return NO_MEMORY(error);
    BvhNode *leaves = bvh->nodes + 2 * (size_t)count;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const Ball ball = bounds_of(primitives, i);
        if (ball.radius > 0)
            leaves[kept++] = (BvhNode){float3_of(ball.centre), (float)ball.radius, .primitive = i};
    }
    if (kept > 0) bvh->count = build_subtree(bvh->nodes, 0, 1, leaves, kept);
    return list_families(bvh, error);
}

void bvh_free(Bvh *bvh) {
    free(bvh->nodes);
    free(bvh->families);
    *bvh = (Bvh){0};
}

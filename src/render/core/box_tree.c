/* Builds a BoxTree from the top down, by the surface area heuristic: a ray meets a box about as
 * often as its area is large, so the best cut has the least sum of area times leaves. Cuts are
 * tried between a few bins (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies",
 * 2007).
 */
#include "render/core/box_tree.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A large group's cut is chosen from a sample of about SAMPLED_LEAVES. */
enum { BINS = 16, SAMPLED_LEAVES = 128 };

/* Some leaves that lie side by side in the array. */
typedef struct {
    BoxLeaf *leaves;
    int count;
    Bounds3 bounds;
} Group;

static float half_area(const Group *group) {
    const float x = bounds_side(&group->bounds, 0), y = bounds_side(&group->bounds, 1),
                z = bounds_side(&group->bounds, 2);
    return x * y + y * z + z * x;
}

static Group group_of(BoxLeaf *leaves, int count) {
    Group group = {leaves, count, NO_BOUNDS};
    for (int i = 0; i < count; i++) bounds_grow(&group.bounds, &leaves[i].bounds);
    return group;
}

/* The bin that a leaf's centre falls in, along one axis of its group. */
static int bin_of(const BoxLeaf *leaf, const Bounds3 *whole, const float per_length[3], int axis) {
    const float centre = 0.5F * (leaf->bounds.low[axis] + leaf->bounds.high[axis]);
    return clamp_int((int)((centre - whole->low[axis]) * per_length[axis]), 0, BINS - 1);
}

typedef struct {
    int axis, bin; /* the first bin of the upper part */
    float cost;
} Cut;

static Cut better_cut(Cut best, int axis, const Group bins[BINS], int count) {
    float upper_costs[BINS];
    Group part = {.bounds = NO_BOUNDS};
    for (int bin = BINS - 1; bin > 0; bin--) {
        bounds_grow(&part.bounds, &bins[bin].bounds);
        part.count += bins[bin].count;
        upper_costs[bin] = part.count > 0 ? half_area(&part) * (float)part.count : 0;
    }
    part = (Group){.bounds = NO_BOUNDS};
    for (int bin = 1; bin < BINS; bin++) {
        bounds_grow(&part.bounds, &bins[bin - 1].bounds);
        part.count += bins[bin - 1].count;
        if (part.count == 0 || part.count == count) continue;
        const float cost = half_area(&part) * (float)part.count + upper_costs[bin];
        if (cost < best.cost) best = (Cut){axis, bin, cost};
    }
    return best;
}

/* Moves the leaves under the best cut to the front, and returns how many they are: 0 if it finds
 * no cut. */
static int partition(const Group *group) {
    float per_length[3];
    for (int axis = 0; axis < 3; axis++)
        per_length[axis] = BINS / (bounds_side(&group->bounds, axis) + 1e-20F);
    Group bins[3][BINS];
    for (int i = 0; i < 3 * BINS; i++) bins[i / BINS][i % BINS] = (Group){.bounds = NO_BOUNDS};
    BoxLeaf *leaves = group->leaves;
    const int stride = 1 + group->count / SAMPLED_LEAVES, sampled = divide_up(group->count, stride);
    for (int i = 0; i < group->count; i += stride) {
        const BoxLeaf *leaf = &leaves[i];
        for (int axis = 0; axis < 3; axis++) {
            Group *bin = &bins[axis][bin_of(leaf, &group->bounds, per_length, axis)];
            bounds_grow(&bin->bounds, &leaf->bounds);
            bin->count++;
        }
    }
    Cut cut = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) cut = better_cut(cut, axis, bins[axis], sampled);
    int lower = 0;
    for (int i = 0; i < group->count; i++) {
        const BoxLeaf leaf = leaves[i];
        leaves[i] = leaves[lower];
        leaves[lower] = leaf;
        lower += bin_of(&leaf, &group->bounds, per_length, cut.axis) < cut.bin;
    }
    return lower;
}

/* Cuts a group into a node's children, and returns how many there are. The largest part is cut
 * again until each fits in a node of its own, or there is no room for more. Deep in the tree the
 * fullest part is just halved, which bounds the depth whatever the mesh. */
static int cut_into_parts(Group parts[BOX_TREE_WIDTH], Group whole, bool is_deep) {
    parts[0] = whole;
    for (int count = 1;; count++) {
        Group *largest = NULL;
        for (Group *part = parts; part < parts + count; part++) {
            if (part->count > BOX_TREE_WIDTH &&
                (!largest ||
                 (is_deep ? part->count > largest->count : half_area(part) > half_area(largest))))
                largest = part;
        }
        if (!largest || count == BOX_TREE_WIDTH) return count;
        const int cut = is_deep ? 0 : partition(largest), lower = cut ? cut : largest->count / 2;
        parts[count] = group_of(largest->leaves + lower, largest->count - lower);
        *largest = group_of(largest->leaves, lower);
    }
}

typedef struct {
    BoxTree *tree;
    int count, room; /* of its nodes */
} Builder;

static bool add_node(Builder *builder) {
    if (builder->count == builder->room) {
        BoxNode *more = allocate(2 * (size_t)builder->room, sizeof *more);
        if (!more) return false;
        memcpy(more, builder->tree->nodes, (size_t)builder->count * sizeof *more);
        free(builder->tree->nodes);
        builder->tree->nodes = more;
        builder->room *= 2;
    }
    builder->count++;
    return true;
}

/* Seven levels of even parts hold more leaves than any mesh has. */
enum { DEEP = BOX_TREE_DEPTH - 7 };

/* Adds a group's node and all those under it. Returns false if memory runs out. */
static bool build_subtree(Builder *builder, Group group, int depth) {
    const int index = builder->count;
    if (!add_node(builder)) return false;
    BoxNode node = {.count = group.count};
    for (int axis = 0; axis < 3; axis++)
        node.size = fmaxf(node.size, bounds_side(&group.bounds, axis));
    Group parts[BOX_TREE_WIDTH];
    if (group.count > BOX_TREE_WIDTH) {
        node.count = cut_into_parts(parts, group, depth >= DEEP);
    } else {
        for (int i = 0; i < group.count; i++) parts[i] = group_of(group.leaves + i, 1);
    }
    for (int i = 0; i < node.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            node.low[axis][i] = parts[i].bounds.low[axis];
            node.high[axis][i] = parts[i].bounds.high[axis];
        }
        node.children[i] = parts[i].count == 1 ? ~parts[i].leaves->primitive : builder->count;
        if (parts[i].count > 1 && !build_subtree(builder, parts[i], depth + 1)) return false;
    }
    builder->tree->nodes[index] = node;
    return true;
}

/* There is room at first for a node to every five leaves, which is more than most meshes need. */
marbler_status box_tree_create(BoxTree *tree, BoxLeaf *leaves, int count, marbler_error *error) {
    Builder builder = {tree, .room = count / 5 + 1};
    tree->nodes = allocate((size_t)builder.room, sizeof *tree->nodes);
    return tree->nodes && build_subtree(&builder, group_of(leaves, count), 0) ? MARBLER_OK
                                                                              : NO_MEMORY(error);
}

void box_tree_free(BoxTree *tree) {
    free(tree->nodes);
    tree->nodes = NULL;
}

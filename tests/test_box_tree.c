/* A tree of boxes holds every leaf, and stays shallow enough for its traversal's stack. */
#include "support/harness.h"

#include "render/core/box_tree.h"

enum { LEAVES = 5000 };

static Bounds3 cube_at(double x, double y, double z, double side) {
    return (Bounds3){{(float)x, (float)y, (float)z},
                     {(float)(x + side), (float)(y + side), (float)(z + side)}};
}

/* The last two are the worst for the surface area heuristic. It finds no cut among boxes that
 * coincide, and peels only a few at a time off boxes that shrink towards a point. */
static Bounds3 box_of(int kind, int index) {
    const double scale = pow(0.993, index);
    if (kind == 1) return cube_at(0.25, 0.25, 0.25, 0);
    if (kind == 2) return cube_at(scale, 0, 0, scale / 100);
    const double x = random_between(-1, 1), y = random_between(-1, 1), z = random_between(-1, 1);
    return cube_at(x, y, z, random_between(0, 0.1));
}

typedef struct {
    BoxTree tree;
    Bounds3 boxes[LEAVES];
    int visits[LEAVES];
} Survey;

/* Returns the box round all that lies under a node, which each child's own box must equal. */
static Bounds3 visit(Survey *survey, int index, int depth) {
    ck_assert_int_le(depth, BOX_TREE_DEPTH);
    const BoxNode *node = &survey->tree.nodes[index];
    Bounds3 whole = NO_BOUNDS;
    for (int slot = 0; slot < node->count; slot++) {
        const int child = node->children[slot];
        if (child < 0) survey->visits[~child]++;
        const Bounds3 under = child < 0 ? survey->boxes[~child] : visit(survey, child, depth + 1);
        for (int axis = 0; axis < 3; axis++)
            ck_assert(node->low[axis][slot] == under.low[axis] &&
                      node->high[axis][slot] == under.high[axis]);
        bounds_grow(&whole, &under);
    }
    return whole;
}

START_TEST(each_leaf_lies_once_in_a_shallow_tree) {
    static const int COUNTS[] = {1, BOX_TREE_WIDTH + 1, LEAVES};
    static Survey survey;
    static BoxLeaf leaves[LEAVES];
    const int count = COUNTS[_i % 3];
    seed_random(_i);
    for (int i = 0; i < count; i++) {
        survey.boxes[i] = box_of(_i / 3, i);
        survey.visits[i] = 0;
        leaves[i] = (BoxLeaf){survey.boxes[i], i};
    }
    ck_assert_int_eq(box_tree_create(&survey.tree, leaves, count, NULL), MARBLER_OK);
    visit(&survey, 0, 1);
    for (int i = 0; i < count; i++) ck_assert_int_eq(survey.visits[i], 1);
    box_tree_free(&survey.tree);
}
END_TEST

TESTS({each_leaf_lies_once_in_a_shallow_tree, 9})

/* A hierarchy of axis-aligned boxes, for triangles. Round a flat thing a sphere is nearly all
 * empty, so a ray through a mesh would touch several times as many nodes of a Bvh. box_tree_simd.h
 * traverses it. */
#pragma once

#include "render/core/bounds.h"

#include <marbler/marbler.h>
#include <stdalign.h>

/* A whole number of vectors, in any instruction set. */
enum { BOX_TREE_WIDTH = 16 };

/* No leaf lies under more nodes than this. */
enum { BOX_TREE_DEPTH = 24 };

/* The boxes of a node's children, so that a ray can meet them all at once. */
typedef struct {
    alignas(64) float low[3][BOX_TREE_WIDTH];
    float high[3][BOX_TREE_WIDTH];
    int children[BOX_TREE_WIDTH]; /* a node's index or, for a leaf, ~primitive */
    int count;
    float size; /* the longest side of the box round them all */
} BoxNode;

typedef struct {
    BoxNode *nodes; /* the root is the first */
} BoxTree;

typedef struct {
    Bounds3 bounds; /* of a primitive, or of a part of one */
    int primitive;
} BoxLeaf;

/* Reorders the leaves, of which there must be some. Free the tree even after a failure. */
marbler_status box_tree_create(BoxTree *tree, BoxLeaf *leaves, int count, marbler_error *error);
void box_tree_free(BoxTree *tree);

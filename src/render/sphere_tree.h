/* A hierarchy of spheres: of a marble's specks, of the marbles, or of their shade on the floor. */
#pragma once

#include "base/maths.h"

/* A sphere round some others or, if it has no children, one of those that the tree holds. */
typedef struct {
    Float3 centre;
    float radius;
    int first, children; /* they follow one another. A leaf's `first` is its maker's to use */
    Float3 normal;       /* of a flake */
} Sphere;

enum { SPHERE_CHILDREN = 4 };

/* Its root comes first, and is never a leaf. It needs room for twice `count`, and reorders the
 * leaves. */
void build_sphere_tree(Sphere *tree, Sphere *leaves, int count);

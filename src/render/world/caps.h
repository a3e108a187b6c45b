/* Where two marbles sink into each other, a *cap* of each one's surface lies inside the other. */
#pragma once

#include "render/world/marble.h"

/* On the unit sphere, the points p for which dot(p, axis) > cosine. */
typedef struct {
    Vec3 axis;
    double cosine;
    int other; /* the marble that it lies in */
} Cap;

/* The caps of marble i are items[starts[i]] up to items[starts[i + 1]]. */
typedef struct {
    Cap *items;
    int *starts;
} Caps;

/* Free them even after a failure. */
marbler_status caps_create(Caps *caps, const Marble *marbles, int count, marbler_error *error);
void caps_free(Caps *caps);

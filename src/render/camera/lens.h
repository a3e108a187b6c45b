/* A thin lens, as a set of pinhole views (the accumulation buffer of Haeberli and Akeley, 1990).
 *
 * Each view looks from one point of the aperture, and its film is shifted so that all views agree
 * at the distance in focus. A view stands for the patch of the aperture round its point: its rays
 * are cones that start as wide as that patch and close at the focus. Whatever they hit is filtered
 * to their width, so the views merge into one smooth blur, and not into separate copies. */
#pragma once

#include "render/camera/view.h"

typedef struct {
    double aperture; /* its radius */
    double focus;    /* the depth that is sharp, along the camera's axis */
} Lens;

/* No view's patch reaches further from the middle of the lens than this many radii. */
#define LENS_REACH 1.3

Lens lens_of(const WorldParams *params);

/* One of `count` views that share the aperture equally. The count is 1 or even, and views that are
 * half of it apart lie opposite each other. `centre` looks from the middle of the lens. A patch
 * that `overlaps` its neighbours blurs a little too much, but leaves no pattern in a highlight. */
View view_through(const View *centre, Lens lens, int index, int count, bool overlaps);

/* The radius of the circle of confusion at a depth, in pixels. It is negative before the focus. */
static inline double blur_radius(const View *view, Lens lens, double depth) {
    return view->focal_length * lens.aperture * (1 / lens.focus - 1 / greater(depth, 1e-6));
}

/* How far any view of the lens may move or spread any part of a ball, in pixels. */
double blur_reach(const View *centre, Lens lens, Ball ball);

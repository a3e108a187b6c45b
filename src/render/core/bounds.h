/* Axis-aligned boxes, as the builders of hierarchies grow them. */
#pragma once

#include "base/maths.h"

/* Each corner has a spare fourth number, so that it fills a vector. */
typedef struct {
    float low[4], high[4];
} Bounds3;

#define NO_BOUNDS ((Bounds3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline void bounds_grow(Bounds3 *restrict bounds, const Bounds3 *restrict more) {
    for (int i = 0; i < 4; i++) {
        bounds->low[i] = bounds->low[i] < more->low[i] ? bounds->low[i] : more->low[i];
        bounds->high[i] = bounds->high[i] > more->high[i] ? bounds->high[i] : more->high[i];
    }
}

static inline void bounds_grow_to_point(Bounds3 *bounds, Float3 at) {
    bounds_grow(bounds, &(Bounds3){{at.x, at.y, at.z}, {at.x, at.y, at.z}});
}

static inline float bounds_side(const Bounds3 *bounds, int axis) {
    return bounds->high[axis] - bounds->low[axis];
}

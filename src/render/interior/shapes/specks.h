/* Seeded places, for bubbles and flakes. */
#pragma once

#include "base/hash.h"
#include "base/maths.h"

/* The point of the unit sphere at a height, and a longitude in turns. */
static inline Vec3 on_sphere(double height, double turns) {
    const double out = sqrt(greater(1 - square(height), 0));
    return (Vec3){out * cos(2 * PI * turns), height, out * sin(2 * PI * turns)};
}

/* An evenly spread direction, from two of a speck's own random numbers. */
static inline Vec3 any_direction(uint64_t own, int first) {
    return on_sphere(2 * hash_unit(own, first) - 1, hash_unit(own, first + 1));
}

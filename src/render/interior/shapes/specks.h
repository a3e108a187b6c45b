/* Seeded points on the unit sphere, for placing *specks*, which are bubbles and flakes. A height
 * that is uniform from -1 to 1 gives points that are uniform over the sphere (Archimedes). */
#pragma once

#include "base/hash.h"
#include "base/maths.h"

/* The point of the unit sphere at a height, and a longitude in turns. */
static inline Vec3 on_sphere(double height, double turns) {
    const double out = sqrt(greater(1 - square(height), 0));
    return (Vec3){out * cos(2 * PI * turns), height, out * sin(2 * PI * turns)};
}

/* A uniformly random direction, from the random numbers `first` and `first + 1` of a seed. */
static inline Vec3 any_direction(uint64_t seed, int first) {
    return on_sphere(2 * hash_unit(seed, first) - 1, hash_unit(seed, first + 1));
}

/* Finds the marbles' caps by testing every pair, which is little beside setting the marbles up. */
#include "render/world/caps.h"

#include "base/error.h"

#include <stdlib.h>

/* A cap that is lower than this many radii is under a pixel in the largest picture. */
#define LEAST_HEIGHT 1e-4

/* Returns how many caps there are. It stores them unless `items` is NULL. The two spheres meet in a
 * circle, whose angle from the axis comes from the law of cosines. */
static int find_caps(Caps *caps, const Ball *balls, int count) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        for (int other = 0; other < count; other++) {
            const Vec3 way = vec3_subtract(balls[other].centre, balls[i].centre);
            const double squared = vec3_dot(way, way), radius = balls[i].radius;
            if (squared >= square(radius + balls[other].radius) || squared == 0) continue;
            const double cosine = (squared + square(radius) - square(balls[other].radius)) /
                                  (2 * sqrt(squared) * radius);
            if (cosine > 1 - LEAST_HEIGHT) continue;
            if (caps->items) caps->items[found] = (Cap){vec3_normalize(way), cosine, other};
            found++;
        }
        caps->starts[i + 1] = found;
    }
    return found;
}

marbler_status caps_create(Caps *caps, const Marble *marbles, int count, marbler_error *error) {
    *caps = (Caps){.starts = calloc((size_t)count + 1, sizeof(int))};
    if (!caps->starts) return NO_MEMORY(error);
    Ball balls[MAX_MARBLES];
    for (int i = 0; i < count; i++) balls[i] = marbles[i].ball;
    const int found = find_caps(caps, balls, count);
    if (found == 0) return MARBLER_OK;
    caps->items = calloc((size_t)found, sizeof(Cap));
    if (!caps->items) return NO_MEMORY(error);
    find_caps(caps, balls, count);
    return MARBLER_OK;
}

void caps_free(Caps *caps) {
    free(caps->items);
    free(caps->starts);
}

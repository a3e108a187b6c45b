/* How much fine grain the floor has. Adaptive shading interpolates where one pixel in four looks
 * smooth. Faint grain passes that test and would be lost, so a grained floor gets a stricter one.
 */
#pragma once

#include "render/world/floor.h"

/* The strictest shares, which were measured to keep `normal` within 48 dB of `exact`. The
 * absorption map is filtered less at a grazing angle, so its thin lines hide more easily. */
#define TOLERANCE_ON_PICTURE 0.5
#define TOLERANCE_ON_WALLS 0.2

/* The absorption map has no grain while a pixel covers less than the first of these, in texels,
 * and has the most from the second. */
#define SMOOTH_TEXELS 0.6
#define GRAINY_TEXELS 1.3

/* What multiplies Quality.adaptive_tolerance. `wall_side` is the absorption map's, in texels. A
 * pixel is measured along the view, at the floor's centre or half its radius away if that is more.
 */
static inline double tolerance_on_floor(const Floor *floor, int wall_side, Vec3 eye,
                                        double pixel_angle) {
    const double on_picture = floor->material.picture.tiling ? TOLERANCE_ON_PICTURE : 1,
                 height = eye.y - FLOOR_HEIGHT;
    if (!floor->walls.are_on || height <= 0) return on_picture;
    const double out = fmax(hypot(eye.x, eye.z), floor->radius / 2),
                 length = pixel_angle * (square(out) + square(height)) / height,
                 texels = length * wall_side / (2 * floor->radius);
    return fmin(on_picture,
                mix(1, TOLERANCE_ON_WALLS, smoothstep(SMOOTH_TEXELS, GRAINY_TEXELS, texels)));
}

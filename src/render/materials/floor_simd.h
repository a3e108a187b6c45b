/* What the floor's material does with the light that falls on it. */
#pragma once

#include "render/core/quality.h"
#include "render/materials/floor_picture_simd.h"

/* The mean albedo over each footprint. `weight` is the share of it that will reach the pixel: a
 * weak ray takes fewer taps, from a blurrier mip. Where it is 0, the result is any finite colour.
 */
SIMD vvec3 floor_albedo(const FloorMaterial *floor, const FloorFootprint *footprint, vfloat weight,
                        const FloorQuality *quality) {
    if (!floor->picture.tiling) return v3_color(floor->albedo);
    const vfloat taps =
        vclamp(weight * (quality->most_taps / quality->fewer_taps_below), 1, quality->most_taps);
    return filter_floor_picture(&floor->picture, footprint, taps, vpositive(weight));
}

/* Chosen by eye: how much stronger the mirror gets at a grazing angle. */
#define GRAZING_GAIN 4.0F

/* Schlick's curve, for a ray at that cosine to the floor's normal. */
SIMD vfloat floor_reflectance(const FloorMaterial *floor, vfloat cosine) {
    const vfloat grazing = 1 - cosine;
    return vmin(floor->reflection * (1 + GRAZING_GAIN * vsquare(vsquare(grazing)) * grazing),
                vsplat(1));
}

/* A shadow catcher hides the backdrop by as much as the floor is darker than it would be with no
 * marbles, in the light `unshadowed`. Where it is brighter, its own light fades in with no edge and
 * no change of hue. Scales `light` to what shows, and returns the catcher's transmittance. */
SIMD vfloat catch_light(vvec3 *light, vvec3 unshadowed) {
    const vfloat ratio = (light->x + light->y + light->z + 1e-9F) /
                         (unshadowed.x + unshadowed.y + unshadowed.z + 1e-9F);
    *light = v3_scale(*light, vsquare(1 - 1 / vmax(ratio, vsplat(1))));
    return vsaturate(ratio);
}

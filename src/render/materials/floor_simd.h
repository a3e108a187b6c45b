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

/* The light on the floor over what it would be with no marbles. A channel that the lamps hardly
 * have takes after the others. */
SIMD vvec3 light_ratio(vvec3 light, vvec3 unshadowed) {
    const vvec3 lit = v3_along(light, v3_grey(v3_peak(light) + 1e-9F), vsplat(1e-3F)),
                open = v3_along(unshadowed, v3_grey(v3_peak(unshadowed) + 1e-9F), vsplat(1e-3F));
    return (vvec3){lit.x / open.x, lit.y / open.y, lit.z / open.z};
}

/* A shadow catcher hides each colour of the backdrop by as much as the floor is darker in that
 * colour than it would be with no marbles. Where it is brighter, its own light fades in with no
 * edge. Scales `light` to what shows, and returns the catcher's transmittance. */
SIMD vvec3 catch_light(vvec3 *light, vvec3 unshadowed) {
    const vvec3 ratio = light_ratio(*light, unshadowed), gain = v3_max(ratio, v3_grey(vsplat(1))),
                shown = {1 - 1 / gain.x, 1 - 1 / gain.y, 1 - 1 / gain.z};
    *light = v3_multiply(*light, v3_multiply(shown, shown));
    return v3_saturate(ratio);
}

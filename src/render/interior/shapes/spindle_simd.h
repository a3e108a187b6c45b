/* The geometry and the paint that the core, the bands and the vanes share: the ellipsoid, the
 * winding a(p) of spindle.h, the palette, and the Perlin noise of handmade glass. */
#pragma once

#include "noise/perlin_simd.h"
#include "render/interior/shape_simd.h"
#include "render/interior/shapes/spindle.h"

#define PER_TURN ((float)(1 / (2 * PI)))

/* Scales a vector into *unit space*, in which the ellipsoid is the unit sphere. */
SIMD vvec3 to_unit_space(const Spindle *spindle, vvec3 a) {
    return (vvec3){a.x * (1 / spindle->radius), a.y * (1 / spindle->height),
                   a.z * (1 / spindle->radius)};
}

/* Where a ray comes nearest to the ellipsoid's centre, as measured in unit space. */
typedef struct {
    vvec3 point; /* in unit space */
    vfloat distance;
    vfloat squared_stretch; /* squared distance along the ray for each unit of unit space */
} Approach;

SIMD Approach approach_to(const Spindle *spindle, const Beam *beam) {
    const vvec3 origin = to_unit_space(spindle, beam->origin),
                ray = to_unit_space(spindle, beam->direction);
    const vfloat squared_stretch = 1 / (v3_dot(ray, ray) + 1e-20F),
                 distance = -v3_dot(origin, ray) * squared_stretch;
    return (Approach){v3_along(origin, ray, distance), distance, squared_stretch};
}

/* The winding a(p), in turns. It is not wrapped to the range from 0 to 1. */
SIMD vfloat winding_at(const Spindle *spindle, vvec3 point) {
    return vatan2_turns(point.z, point.x) + 0.5F + spindle->winding * point.y;
}

SIMD vvec3 winding_gradient(const Spindle *spindle, vvec3 point) {
    const vfloat scale = PER_TURN / (vsquare(point.x) + vsquare(point.z) + 1e-12F);
    return (vvec3){-point.z * scale, vsplat(spindle->winding), point.x * scale};
}

/* The palette's colour for any whole number. The colours repeat. */
SIMD vvec3 palette_at(const Palette *palette, vfloat number) {
    const vuint index = (vuint)vtruncate(vmodulo(number, palette->count));
    return (vvec3){vlook_up16(palette->channels[0], index), vlook_up16(palette->channels[1], index),
                   vlook_up16(palette->channels[2], index)};
}

/* Perlin noise with the spindle's seed. It is not inlined, since it is long and only handmade or
 * mottled paint calls it. */
__attribute__((noinline)) static vfloat paint_noise(const Spindle *spindle, vfloat x, vfloat y,
                                                    vfloat z) {
    return perlin(lattice_point((vvec3){x, y, z}, spindle->seed));
}

/* The streaks of handmade glass, from -1 to 1: two octaves of noise, stretched along `down`,
 * with about one streak to a unit of `across`. `width` is the footprint's, in those units. An
 * octave fades out before it is too fine for the footprint. */
SIMD vfloat streaks_at(const Spindle *spindle, vfloat across, vfloat down, vfloat width) {
    const float finer = 3.3F;
    const vfloat coarse = vsaturate(1.3F - 1.6F * width),
                 fine = 0.7F * vsaturate(1.3F - 1.6F * finer * width);
    vfloat sum = vsplat(0);
    if (vany(vpositive(coarse))) sum += paint_noise(spindle, across, down, vsplat(0.4F)) * coarse;
    if (vany(vpositive(fine)))
        sum += paint_noise(spindle, across * finer, down * 1.5F, vsplat(5.6F)) * fine;
    return spindle->streaks * sum;
}

/* A colour under a streak. A positive streak is thin paint, which is paler, and a negative one
 * is thick paint, which is deeper. */
SIMD vvec3 streaked(vvec3 color, vfloat streak) {
    const vfloat peak = v3_peak(color), thinner = vmax(streak, vsplat(0)),
                 thicker = vclamp(-streak, 0, 1);
    const vvec3 deep = v3_scale(v3_multiply(color, color), 0.35F / (peak + 1e-6F));
    return v3_mix(v3_mix(color, deep, thicker), v3_grey(peak),
                  vsaturate(0.6F * thinner * thinner + 0.1F * thinner));
}

/* The share of a footprint that was not cut off with the pontil. At the most, the cut takes about a
 * tenth of the spindle's height. It is ragged, since each thread breaks at its own place. */
SIMD vfloat share_before_pontil(const Spindle *spindle, vvec3 point, const Footprint *footprint) {
    const vvec3 unit = to_unit_space(spindle, point);
    const vfloat near_pole = vsaturate(10 * vabs(unit.y) - 7);
    if (!vany(vpositive(near_pole))) return vsplat(1);
    const vfloat ragged = 1 + 0.8F * paint_noise(spindle, 9 * unit.x, 2 * unit.y, 9 * unit.z),
                 change = change_over(footprint, v3_splat((Vec3){0, 1.6 / spindle->height, 0}));
    return 1 - near_pole * share_above(vabs(unit.y) - 1 + 0.1F * spindle->pontil * ragged, change);
}

/* Sets a hit's alpha. A film stops the same share of every ray. Solid glass stops more the further
 * a ray goes through it, by Beer's law, and fades out where it thins to nothing. `depth` is the
 * paint's own at the hit, as a share of the usual. */
SIMD void set_opacity(SurfaceHit *hit, const Spindle *spindle, vvec3 ray, vfloat depth) {
    hit->alpha = hit->coverage * spindle->opacity;
    if (spindle->thickness == 0) return;
    const vfloat path = vmax(depth, vsplat(0)) / (0.3F + 0.7F * vabs(v3_dot(ray, hit->normal))),
                 stopped = vsaturate(1 - vpow(vsplat(1 - spindle->opacity), path)),
                 stained = vmax(-vexp2m1(-7 * path), stopped);
    hit->alpha = vmix(hit->alpha, hit->coverage * stopped, vsplat(spindle->thickness));
    hit->coverage =
        vmax(hit->coverage * vmix(vsplat(1), stained, vsplat(spindle->thickness)), hit->alpha);
}

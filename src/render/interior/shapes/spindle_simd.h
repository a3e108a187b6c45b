/* What shells and vanes share. */
#pragma once

#include "noise/perlin_simd.h"
#include "render/interior/shape_simd.h"
#include "render/interior/shapes/spindle.h"

#define PER_TURN ((float)(1 / (2 * PI)))

/* Into the space in which the ellipsoid is the unit sphere. */
SIMD vvec3 squashed(const Spindle *spindle, vvec3 a) {
    return (vvec3){a.x * (1 / spindle->radius), a.y * (1 / spindle->height),
                   a.z * (1 / spindle->radius)};
}

/* Where a ray comes nearest to the centre of that sphere. */
typedef struct {
    vvec3 point; /* in that space */
    vfloat distance;
    vfloat slowness; /* the square of the distance that it takes to go one unit there */
} Approach;

SIMD Approach approach_to(const Spindle *spindle, const Beam *beam) {
    const vvec3 origin = squashed(spindle, beam->origin), ray = squashed(spindle, beam->direction);
    const vfloat slowness = 1 / (v3_dot(ray, ray) + 1e-20F),
                 distance = -v3_dot(origin, ray) * slowness;
    return (Approach){v3_along(origin, ray, distance), distance, slowness};
}

/* a(p) of the model, before its fraction is taken. */
SIMD vfloat winding_at(const Spindle *spindle, vvec3 point) {
    return vatan2_turns(point.z, point.x) + 0.5F + spindle->winding * point.y;
}

SIMD vvec3 winding_gradient(const Spindle *spindle, vvec3 point) {
    const vfloat scale = PER_TURN / (vsquare(point.x) + vsquare(point.z) + 1e-12F);
    return (vvec3){-point.z * scale, vsplat(spindle->winding), point.x * scale};
}

/* By any whole number. */
SIMD vvec3 palette_at(const Palette *palette, vfloat number) {
    const vuint index = (vuint)vtruncate(vmodulo(number, palette->count));
    return (vvec3){vlook_up16(palette->channels[0], index), vlook_up16(palette->channels[1], index),
                   vlook_up16(palette->channels[2], index)};
}

/* A call, since it is long and many fillings do without. */
__attribute__((noinline)) static vfloat paint_noise(const Spindle *spindle, vfloat x, vfloat y,
                                                    vfloat z) {
    return perlin(lattice_point((vvec3){x, y, z}, spindle->seed));
}

/* Lines that run along `down`, about one to a unit of `across`, from -1 to 1. Each octave fades out
 * as a sample's `width` nears its own. */
SIMD vfloat streaks_at(const Spindle *spindle, vfloat across, vfloat down, vfloat width) {
    const float finer = 3.3F;
    return spindle->streaks *
           (paint_noise(spindle, across, down, vsplat(0.4F)) * vsaturate(1.3F - 1.6F * width) +
            paint_noise(spindle, across * finer, down * 1.5F, vsplat(5.6F)) * 0.7F *
                vsaturate(1.3F - 1.6F * finer * width));
}

/* Thin colour is paler, and thick colour is deeper. */
SIMD vvec3 streaked(vvec3 color, vfloat streak) {
    const vfloat peak = v3_peak(color), thinner = vmax(streak, vsplat(0)),
                 thicker = vclamp(-streak, 0, 1);
    const vvec3 deep = v3_scale(v3_multiply(color, color), 0.35F / (peak + 1e-6F));
    return v3_mix(v3_mix(color, deep, thicker), v3_grey(peak),
                  vsaturate(0.6F * thinner * thinner + 0.1F * thinner));
}

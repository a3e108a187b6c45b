/* Arithmetic on vectors of lanes. */
#pragma once

#include "base/maths.h"
#include "base/simd.h"

#define SIGN_BIT 0x80000000U

SIMD vfloat vabs(vfloat x) { return (vfloat)((vuint)x & ~SIGN_BIT); }
SIMD vfloat vclamp(vfloat x, float low, float high) {
    return vmin(vmax(x, vsplat(low)), vsplat(high));
}
SIMD vfloat vsaturate(vfloat x) { return vclamp(x, 0, 1); }
SIMD vfloat vmix(vfloat a, vfloat b, vfloat t) { return a + (b - a) * t; }

/* Negates the lanes of x in which `bits` has its top bit set. */
SIMD vfloat vflip_sign(vfloat x, vuint bits) { return (vfloat)((vuint)x ^ (bits & SIGN_BIT)); }

SIMD vfloat vfloor(vfloat x) {
    const vfloat whole = vto_float(vtruncate(x));
    return vselect(vless(x, whole), whole - 1, whole);
}

/* smoothstep(0, 1, x) */
SIMD vfloat vsmooth(vfloat x) {
    const vfloat t = vsaturate(x);
    return t * t * (3 - (t + t));
}

/* atan2(|y|, |x|) in turns, from a minimax fit over the first octant that is good to 3e-7 turns. */
SIMD vfloat vquadrant_turns(vfloat y, vfloat x) {
    const vfloat ax = vabs(x), ay = vabs(y);
    const vfloat t = vmin(ax, ay) / (vmax(ax, ay) + 1e-30F), t2 = t * t, t4 = t2 * t2;
    const vfloat octant =
        t *
        ((0.159151317F - 0.0529385665F * t2) +
         t4 * ((0.0308029022F - 0.0185298353F * t2) + t4 * (0.00837906854F - 0.00186515089F * t2)));
    return vselect(vless(ax, ay), 0.25F - octant, octant);
}

/* atan2(y, x) in turns: from -1/2 to 1/2. */
SIMD vfloat vatan2_turns(vfloat y, vfloat x) {
    const vfloat quadrant = vquadrant_turns(y, x);
    return vflip_sign(vselect(vless(x, vsplat(0)), 0.5F - quadrant, quadrant), (vuint)y);
}

/* A point, direction or colour in each lane. */
typedef struct {
    vfloat x, y, z;
} vvec3;

SIMD vvec3 v3_splat(Vec3 a) {
    return (vvec3){vsplat((float)a.x), vsplat((float)a.y), vsplat((float)a.z)};
}
SIMD vvec3 v3_add(vvec3 a, vvec3 b) { return (vvec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
SIMD vvec3 v3_subtract(vvec3 a, vvec3 b) { return (vvec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
SIMD vvec3 v3_scale(vvec3 a, vfloat k) { return (vvec3){a.x * k, a.y * k, a.z * k}; }
SIMD vvec3 v3_along(vvec3 from, vvec3 direction, vfloat distance) {
    return v3_add(from, v3_scale(direction, distance));
}
SIMD vvec3 v3_mix(vvec3 a, vvec3 b, vfloat t) { return v3_along(a, v3_subtract(b, a), t); }

/* Elementary functions and 3D vectors for kernels, lane by lane. Each approximation is a short
 * polynomial, and states its error. Angles are in turns, where one turn is 2 pi radians. */
#pragma once

#include "base/color.h"
#include "base/rotation.h"
#include "base/simd.h"

#define SIGN_BIT 0x80000000U

SIMD vfloat vabs(vfloat x) { return (vfloat)((vuint)x & ~SIGN_BIT); }
SIMD vfloat vclamp(vfloat x, float low, float high) {
    return vmin(vmax(x, vsplat(low)), vsplat(high));
}
SIMD vfloat vsaturate(vfloat x) { return vclamp(x, 0, 1); }
SIMD vfloat vmix(vfloat a, vfloat b, vfloat t) { return a + (b - a) * t; }

SIMD vfloat vsquare(vfloat x) { return x * x; }
SIMD vfloat vhypot(vfloat x, vfloat y) { return vsqrt(x * x + y * y); }
SIMD vmask vpositive(vfloat x) { return vless(vsplat(0), x); }

/* x where the mask is set, and 0 elsewhere. */
SIMD vfloat vwhere(vmask mask, vfloat x) { return vselect(mask, x, vsplat(0)); }

/* Negates the lanes of x in which `bits` has its top bit set. */
SIMD vfloat vflip_sign(vfloat x, vuint bits) { return (vfloat)((vuint)x ^ (bits & SIGN_BIT)); }

SIMD vfloat vfract(vfloat x) { return x - vfloor(x); }

/* A whole number modulo `count`, from 0 to `count` - 1. */
SIMD vfloat vmodulo(vfloat whole, int count) {
    return whole - (float)count * vfloor((whole + 0.5F) * (1 / (float)count));
}

/* smoothstep(0, 1, x) */
SIMD vfloat vsmooth(vfloat x) {
    const vfloat t = vsaturate(x);
    return t * t * (3 - (t + t));
}

/* An arctangent takes three stages, which a hot loop may run one at a time: reduce the angle, apply
 * a polynomial, and unfold the result to the whole circle.
 *
 * The reduction measures the angle of (|x|, |y|) from the diagonal x = y. That is within an eighth
 * of a turn either way, and needs no test of which side is longer. This returns its tangent. */
SIMD vfloat vdiagonal_tangent(vfloat y, vfloat x) {
    const vfloat across = vabs(x) + 1e-30F, up = vabs(y);
    return (up - across) / (up + across);
}

/* atan(t) in turns, for t from -1 to 1, by a minimax fit that is good to 3e-7 turns. */
SIMD vfloat voctant_turns(vfloat t) {
    const vfloat t2 = t * t, t4 = t2 * t2;
    return t * ((0.159151317F - 0.0529385665F * t2) +
                t4 * ((0.0308029022F - 0.0185298353F * t2) +
                      t4 * (0.00837906854F - 0.00186515089F * t2)));
}

/* The same to 1.3e-5 turns, by Cecil Hastings's fit. */
SIMD vfloat voctant_turns_roughly(vfloat t) {
    const vfloat t2 = t * t;
    return t * ((0.15903001F - 0.05111769F * t2) + t2 * t2 * (0.02328064F - 0.00620591F * t2));
}

/* Turns the angle from the diagonal into atan2(y, x), by the signs of x and y. */
SIMD vfloat vunfold_circle(vfloat from_diagonal, vfloat y, vfloat x) {
    return vflip_sign(0.25F + vflip_sign(from_diagonal - 0.125F, (vuint)x), (vuint)y);
}

/* atan2(|y|, |x|) in turns. The fit's error is absolute, so an angle of 0 gives about 3e-7. The
 * result is never 0 or less, and is safe to divide by. */
SIMD vfloat vquadrant_turns(vfloat y, vfloat x) {
    return voctant_turns(vdiagonal_tangent(y, x)) + 0.125F;
}

/* atan2(y, x) in turns: from -1/2 to 1/2. */
SIMD vfloat vatan2_turns(vfloat y, vfloat x) {
    return vunfold_circle(voctant_turns(vdiagonal_tangent(y, x)), y, x);
}

/* 2^x - 1 by Taylor's series, which is good to 3e-6 within a half of 0, and 4e-5 within 0.8. */
SIMD vfloat vexp2m1_small(vfloat x) {
    const vfloat x2 = x * x, rest = (0.0555041F + x * 0.00961813F) + x2 * 0.00133336F;
    return x * ((0.693147181F + x * 0.240226507F) + x2 * rest);
}

/* 2^x - 1, which keeps its digits for small x. */
SIMD vfloat vexp2m1(vfloat x) {
    x = vclamp(x, -100, 100);
    const vint exponent = vtruncate(x + 127.5F);
    const vfloat power = (vfloat)(exponent << 23);
    return power * vexp2m1_small(x - vto_float(exponent - 127)) + (power - 1);
}

/* For positive x, by the series of atanh about the nearest power of two. */
SIMD vfloat vlog2(vfloat x) {
    const vint exponent = ((vint)x - (vint)vsplat(0.70710678F)) >> 23;
    const vfloat mantissa = (vfloat)((vuint)x - ((vuint)exponent << 23));
    const vfloat s = (mantissa - 1) / (mantissa + 1), s2 = s * s;
    return vto_float(exponent) +
           s * (2.88539008F + s2 * (0.961796694F + s2 * (0.577078016F + s2 * 0.412198583F)));
}

/* log2(x) to within 0.008, by a parabola across each octave. 0 gives -127. */
SIMD vfloat vlog2_roughly(vfloat x) {
    const vfloat linear = vto_float((vint)x - (vint)vsplat(1)) * 0x1p-23F,
                 m = vto_float((vint)x & 0x7fffff) * 0x1p-23F;
    return linear + 0.3466F * m * (1 - m);
}

/* x to a power, for x of 0 or more. The error is about 1e-7 absolute, however small the result. */
SIMD vfloat vpow(vfloat x, vfloat power) { return vexp2m1(vlog2(x + 1e-30F) * power) + 1; }

/* sin(2 pi turns). The zeros at 0 and at half a turn each way are factored out, so they are exact,
 * and the rest is a minimax fit that is good to 4e-7. */
SIMD vfloat vsin_turns(vfloat turns) {
    const vfloat t = turns - vfloor(turns + 0.5F), t2 = t * t, t4 = t2 * t2;
    return t * (0.25F - t2) *
           ((25.1327304F - 64.8346811F * t2) +
            t4 * ((67.043898F - 38.1231968F * t2) + t4 * 12.2333012F));
}

SIMD vfloat vcos_turns(vfloat turns) { return vsin_turns(turns + 0.25F); }

/* A point, direction or colour in each lane. */
typedef struct {
    vfloat x, y, z;
} vvec3;

SIMD vvec3 v3_splat(Vec3 a) {
    return (vvec3){vsplat((float)a.x), vsplat((float)a.y), vsplat((float)a.z)};
}
SIMD vvec3 v3_float3(Float3 a) { return (vvec3){vsplat(a.x), vsplat(a.y), vsplat(a.z)}; }
SIMD vvec3 v3_add(vvec3 a, vvec3 b) { return (vvec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
SIMD vvec3 v3_subtract(vvec3 a, vvec3 b) { return (vvec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
SIMD vvec3 v3_scale(vvec3 a, vfloat k) { return (vvec3){a.x * k, a.y * k, a.z * k}; }
SIMD vvec3 v3_along(vvec3 from, vvec3 step, vfloat times) {
    return v3_add(from, v3_scale(step, times));
}
SIMD vvec3 v3_mix(vvec3 a, vvec3 b, vfloat t) { return v3_along(a, v3_subtract(b, a), t); }
SIMD vvec3 v3_multiply(vvec3 a, vvec3 b) { return (vvec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
SIMD vfloat v3_dot(vvec3 a, vvec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SIMD vvec3 v3_normalize(vvec3 a) { return v3_scale(a, 1 / vsqrt(v3_dot(a, a) + 1e-30F)); }
SIMD vvec3 v3_max(vvec3 a, vvec3 b) {
    return (vvec3){vmax(a.x, b.x), vmax(a.y, b.y), vmax(a.z, b.z)};
}
SIMD vvec3 v3_saturate(vvec3 a) { return (vvec3){vsaturate(a.x), vsaturate(a.y), vsaturate(a.z)}; }
SIMD vvec3 v3_grey(vfloat level) { return (vvec3){level, level, level}; }
SIMD vfloat v3_peak(vvec3 a) { return vmax(vmax(a.x, a.y), a.z); }

SIMD vfloat v3_length(vvec3 a) { return vsqrt(v3_dot(a, a)); }

SIMD vvec3 v3_select(vmask mask, vvec3 a, vvec3 b) {
    return (vvec3){vselect(mask, a.x, b.x), vselect(mask, a.y, b.y), vselect(mask, a.z, b.z)};
}

SIMD vvec3 v3_color(Color color) {
    return (vvec3){vsplat(color.rgb[0]), vsplat(color.rgb[1]), vsplat(color.rgb[2])};
}

SIMD vvec3 v3_cross(vvec3 a, vvec3 b) {
    return (vvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SIMD vvec3 v3_rotate(const Rotation *r, vvec3 a) {
    return v3_along(v3_along(v3_scale(v3_splat(r->x), a.x), v3_splat(r->y), a.y), v3_splat(r->z),
                    a.z);
}

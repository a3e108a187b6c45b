/* The laws of optics, each stated once: reflection, Snell's, Fresnel's, and Beer and Lambert's.
 *
 * At an interface, `normal` faces the arriving ray, `cos_in` and `cos_out` are the cosines of the
 * arriving and the refracted ray to it, and `eta` is the index of refraction on the arriving side
 * over that on the other. */
#pragma once

#include "base/maths_simd.h"
#include "render/core/optics.h"
#include "render/core/quality.h"

#include <stdbool.h>

SIMD vvec3 reflect(vvec3 ray, vvec3 normal, vfloat cos_in) {
    return v3_along(ray, normal, cos_in + cos_in);
}

/* Snell's law. The result is 0 past the critical angle, and exactly `cos_in` if eta is 1. */
SIMD vfloat cos_refracted(vfloat cos_in, vfloat eta) {
    return vsqrt(vmax(vsquare(eta * cos_in) + (1 - eta * eta), vsplat(0)));
}

SIMD vvec3 refract(vvec3 ray, vvec3 normal, vfloat eta, vfloat cos_in, vfloat cos_out) {
    return v3_along(v3_scale(ray, eta), normal, eta * cos_in - cos_out);
}

/* Fresnel's reflectance for unpolarised light. It is the same for a ray that goes the other way. */
SIMD vfloat fresnel(vfloat cos_in, vfloat cos_out, vfloat eta) {
    const vfloat s = (cos_out - eta * cos_in) / (cos_out + eta * cos_in + 1e-12F);
    const vfloat p = (cos_in - eta * cos_out) / (cos_in + eta * cos_out + 1e-12F);
    return (s * s + p * p) * 0.5F;
}

/* The same for a ray in air that meets glass of that index. */
SIMD vfloat fresnel_from_air(vfloat cos_in, float ior) {
    const vfloat eta = vsplat(1 / ior);
    return fresnel(cos_in, cos_refracted(cos_in, eta), eta);
}

/* The transmittance of a `length` of matter, from the log2 of that of one unit. */
SIMD vvec3 beer_lambert(vvec3 log2_transmittance, vfloat length) {
    return (vvec3){vexp2m1(length * log2_transmittance.x) + 1,
                   vexp2m1(length * log2_transmittance.y) + 1,
                   vexp2m1(length * log2_transmittance.z) + 1};
}

/* The same for a marble's own glass, which is most often clear. */
SIMD vvec3 glass_transmittance(const Optics *optics, vfloat length) {
    if (!absorbs(optics->log2_transmittance)) return v3_grey(vsplat(1));
    return beer_lambert(v3_color(optics->log2_transmittance), length);
}

/* One step of the volume rendering integral. Takes a step's opacity out of a ray's transmittance,
 * and returns the share of the ray that ends in the step, which weighs the step's colour. */
SIMD vfloat attenuate(vfloat *transmittance, vfloat opacity) {
    const vfloat absorbed = *transmittance * opacity, left = *transmittance - absorbed;
    *transmittance = vwhere(vless(vsplat(NEGLIGIBLE_TRANSMITTANCE), left), left);
    return absorbed;
}

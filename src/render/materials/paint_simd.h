/* The radiance that paint and metal flakes send back, given the light that falls on them.
 * Irradiance is over pi here, so it is what white paint would show. */
#pragma once

#include "base/maths_simd.h"
#include "render/materials/paint.h"

/* Blinn's highlight with an exponent of 32, which the factor of 5 brings to about unit energy. */
SIMD vfloat sheen_lobe(vvec3 ray, vvec3 normal, vvec3 to_lamp) {
    vfloat lobe = vmax(v3_dot(normal, v3_normalize(v3_subtract(to_lamp, ray))), vsplat(0.2F));
    for (int i = 0; i < 5; i++) lobe *= lobe;
    return 5 * lobe;
}

/* Fully translucent paint sends half of the light on each side out of the other. */
SIMD vfloat with_translucency(vfloat translucency, vfloat front, vfloat behind) {
    return vmix(front, behind, translucency * 0.5F);
}

/* Chosen by eye: the share of a metal flake's light that is diffuse. */
#define FLAKE_DIFFUSE 0.25F

/* What multiplies a metal flake's colour. `mirrored` arrives along its blurred mirror ray. */
SIMD vvec3 metal_light(vvec3 irradiance, vvec3 mirrored) {
    return v3_mix(mirrored, irradiance, vsplat(FLAKE_DIFFUSE));
}

/* A Lambert surface that may glow, with a white highlight. `sheen` is the lamps' light times their
 * sheen_lobe(). */
SIMD vvec3 paint_radiance(const PaintMaterial *paint, vvec3 albedo, vfloat glow, vvec3 irradiance,
                          vvec3 sheen) {
    return v3_along(v3_multiply(albedo, v3_add(irradiance, v3_grey(glow))), sheen,
                    vsplat(paint->sheen));
}

/* The share of a beam that gets past paint, in each colour. The paint covers `coverage` of the beam
 * and stops `alpha` of it. What passes through the paint is stained by its colour. */
SIMD vvec3 paint_transmittance(const PaintMaterial *paint, vvec3 albedo, vfloat coverage,
                               vfloat alpha) {
    return v3_along(v3_grey(1 - alpha), v3_subtract(v3_saturate(albedo), v3_grey(vsplat(1))),
                    (coverage - alpha) * paint->stain);
}

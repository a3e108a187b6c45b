/* The radiance that paint and metal flakes send back, given the light that falls on them. */
#pragma once

#include "base/maths_simd.h"
#include "render/materials/paint.h"

/* Light on one side of a surface, as irradiance / pi: what white paint there would show. */
typedef struct {
    vvec3 total;
    vvec3 from_lamp, to_lamp; /* the part of it that makes the sheen, and its direction */
} IncidentLight;

/* Blinn's highlight with an exponent of 32, which the factor of 5 brings to about unit energy. */
SIMD vfloat sheen_lobe(vvec3 ray, vvec3 normal, vvec3 to_lamp) {
    vfloat lobe = vmax(v3_dot(normal, v3_normalize(v3_subtract(to_lamp, ray))), vsplat(0.2F));
    for (int i = 0; i < 5; i++) lobe *= lobe;
    return 5 * lobe;
}

/* A Lambert surface with a sheen. `behind` is the irradiance / pi on its far side. */
SIMD vvec3 paint_radiance(const PaintMaterial *paint, vvec3 albedo, vvec3 ray, vvec3 normal,
                          const IncidentLight *front, vvec3 behind) {
    const vvec3 diffuse = v3_mix(front->total, behind, vsplat(paint->translucency / 2));
    return v3_along(v3_multiply(albedo, diffuse), front->from_lamp,
                    paint->sheen * sheen_lobe(ray, normal, front->to_lamp));
}

/* Chosen by eye: the share of a metal flake's light that is diffuse. */
#define FLAKE_DIFFUSE 0.25F

/* `mirrored` is the radiance that arrives along the flake's blurred mirror ray. */
SIMD vvec3 metal_radiance(vvec3 albedo, const IncidentLight *front, vvec3 mirrored) {
    return v3_multiply(albedo, v3_mix(mirrored, front->total, vsplat(FLAKE_DIFFUSE)));
}

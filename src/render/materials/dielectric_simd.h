/* What a smooth interface between two clear media does to a beam: it splits it into a reflected and
 * a refracted beam, and carries the differentials through both laws (Igehy, 1999). */
#pragma once

#include "render/core/beam_simd.h"
#include "render/core/optics_simd.h"

/* Where a beam meets such an interface. */
typedef struct {
    vfloat distance;
    vvec3 point;
    vvec3 normal;     /* it faces the beam */
    vfloat curvature; /* above 0 if the interface bulges towards the beam */
    vfloat eta;       /* the index of refraction on the beam's side over that on the other */
    vfloat gloss;     /* from 0 to 1: a reflection added by Schlick's curve, whatever eta is */
} Interface;

SIMD Interface interface_select(vmask mask, const Interface *a, const Interface *b) {
    return (Interface){
        vselect(mask, a->distance, b->distance), v3_select(mask, a->point, b->point),
        v3_select(mask, a->normal, b->normal),   vselect(mask, a->curvature, b->curvature),
        vselect(mask, a->eta, b->eta),           vselect(mask, a->gloss, b->gloss)};
}

/* The reflectance of full gloss, face on. It is more than water's, so that it shows. */
#define GLOSS_F0 0.08F

/* A new beam starts this far off the interface, so that its origin tells which side it is on. */
#define CLEARANCE 2e-5F

typedef struct {
    Beam reflected, refracted;
    vfloat reflectance;
    vfloat cos_out; /* of the refracted beam to the normal; 0 past the critical angle */
} Split;

/* A differential that has grown past the marble's size means nothing, and could overflow. */
SIMD vvec3 bounded(vvec3 a) {
    return (vvec3){vclamp(a.x, -1, 1), vclamp(a.y, -1, 1), vclamp(a.z, -1, 1)};
}

SIMD vfloat gloss_reflectance(vfloat cos_in) {
    const vfloat grazing = vmax(1 - cos_in, vsplat(1e-3F));
    return GLOSS_F0 + (1 - GLOSS_F0) * vsquare(vsquare(grazing)) * grazing;
}

SIMD Split split_at(const Beam *beam, const Interface *interface) {
    const vvec3 ray = beam->direction, normal = interface->normal;
    const vfloat eta = interface->eta, cos_in = vsaturate(-v3_dot(ray, normal)),
                 cos_out = cos_refracted(cos_in, eta);
    Split split = {.reflected = {v3_along(interface->point, normal, vsplat(CLEARANCE)),
                                 .direction = reflect(ray, normal, cos_in)},
                   .refracted = {v3_along(interface->point, normal, vsplat(-CLEARANCE)),
                                 .direction = refract(ray, normal, eta, cos_in, cos_out)},
                   .reflectance = fresnel(cos_in, cos_out, eta),
                   .cos_out = cos_out};
    if (vany(vpositive(interface->gloss)))
        split.reflectance += interface->gloss * gloss_reflectance(cos_in);

    /* Both laws are linear in the ray and the normal, so each differential is the same law applied
     * to their changes, plus a term for the change in the cosine. */
    const Footprint footprint = footprint_on(beam, interface->distance, normal);
    const vfloat bend_rate = eta * (1 - (eta * cos_in + LEAST_COSINE) / (cos_out + LEAST_COSINE));
    for (int i = 0; i < 2; i++) {
        const vvec3 d_point = bounded(footprint.sides[i]), d_ray = beam->differentials[i].direction,
                    d_normal = v3_scale(d_point, interface->curvature);
        const vfloat d_cosine = -v3_dot(d_ray, normal) - v3_dot(ray, d_normal);
        split.reflected.differentials[i] = (Differential){
            d_point, bounded(v3_along(reflect(d_ray, d_normal, cos_in), normal, 2 * d_cosine))};
        split.refracted.differentials[i] =
            (Differential){d_point, bounded(v3_along(refract(d_ray, d_normal, eta, cos_in, cos_out),
                                                     normal, bend_rate * d_cosine))};
    }
    return split;
}

/* Whether the critical angle lies within a beam. The reflectance climbs steeply just before that
 * angle, so the margin is generous. */
SIMD vmask straddles_critical_angle(const Beam *beam, const Interface *interface) {
    const vfloat eta = interface->eta,
                 cos_in = vsaturate(-v3_dot(beam->direction, interface->normal)),
                 sin_in = vsqrt(1 - cos_in * cos_in);
    const vfloat d_angle = beam_angle(beam) + beam_width(beam, interface->distance) *
                                                  vabs(interface->curvature) /
                                                  vmax(cos_in, vsplat(LEAST_COSINE));
    return vboth(vless(vsplat(1), eta), is_within(1 - vsquare(eta * sin_in),
                                                  3.5F * eta * eta * cos_in * sin_in * d_angle));
}

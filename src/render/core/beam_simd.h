/* A beam is a ray with its differentials (Igehy, 1999): how it differs from the rays of the next
 * samples across and up. They tell how wide a sample is wherever glass has bent it, so that each
 * shape inside a marble can filter its own edges. */
#pragma once

#include "base/maths_simd.h"

typedef struct {
    vvec3 origin, direction; /* the change in each, from one sample to the next */
} Differential;

typedef struct {
    vvec3 origin, direction;
    Differential differentials[2];
} Beam;

/* A footprint stops growing once the cosine between a beam and a surface's normal is this small. */
#define LEAST_COSINE 0.03F

SIMD vvec3 beam_point(const Beam *beam, vfloat distance) {
    return v3_along(beam->origin, beam->direction, distance);
}

/* A unit vector at right angles to a unit direction, by Duff et al.'s formula (2017). */
SIMD vvec3 perpendicular_to(vvec3 direction) {
    const vfloat sign = vflip_sign(vsplat(1), (vuint)direction.z),
                 scale = -direction.x / (sign + direction.z);
    return (vvec3){1 + sign * direction.x * scale, sign * direction.y * scale, -sign * direction.x};
}

/* The parallelogram that one sample covers. */
typedef struct {
    vvec3 sides[2];
} Footprint;

/* The footprint across the beam, at a distance along it. */
SIMD Footprint beam_section(const Beam *beam, vfloat distance) {
    const Differential *each = beam->differentials;
    return (Footprint){{v3_along(each[0].origin, each[0].direction, distance),
                        v3_along(each[1].origin, each[1].direction, distance)}};
}

/* The length of the longer vector. It is never 0. */
SIMD vfloat longer_of(vvec3 a, vvec3 b) { return vsqrt(vmax(v3_dot(a, a), v3_dot(b, b))) + 1e-7F; }

/* A beam starts on a surface that may be slanted to it, so a footprint's sides may also run along
 * the beam. That part of them is no width. */
SIMD vfloat beam_width(const Beam *beam, vfloat distance) {
    const Footprint section = beam_section(beam, distance);
    vfloat squared = vsplat(0);
    for (int i = 0; i < 2; i++) {
        const vvec3 side = section.sides[i];
        squared = vmax(squared, v3_dot(side, side) - vsquare(v3_dot(side, beam->direction)));
    }
    return vsqrt(squared) + 1e-7F;
}

/* The angle between a beam's ray and the next sample's, in radians. */
SIMD vfloat beam_angle(const Beam *beam) {
    return longer_of(beam->differentials[0].direction, beam->differentials[1].direction);
}

/* The angle of the round cone that stands for a beam, in radians. Near a ball's rim a beam spreads
 * far more one way than the other, and a cone that held it all would smear a lamp along the rim. So
 * the cone has the beam's solid angle, but is at least half as wide as the beam, which filters
 * still keep from sparkling. */
SIMD vfloat cone_angle(const Beam *beam) {
    const vvec3 a = beam->differentials[0].direction, b = beam->differentials[1].direction;
    return vmax(vsqrt(v3_length(v3_cross(a, b))), 0.5F * beam_angle(beam));
}

/* The footprint on a surface whose normal faces the beam. */
SIMD Footprint footprint_on(const Beam *beam, vfloat distance, vvec3 normal) {
    const vfloat secant = 1 / vmax(-v3_dot(normal, beam->direction), vsplat(LEAST_COSINE));
    Footprint footprint = beam_section(beam, distance);
    for (int i = 0; i < 2; i++)
        footprint.sides[i] = v3_along(footprint.sides[i], beam->direction,
                                      v3_dot(normal, footprint.sides[i]) * secant);
    return footprint;
}

/* How much a function with that gradient changes over a footprint. It is never 0. */
SIMD vfloat change_over(const Footprint *footprint, vvec3 gradient) {
    return vhypot(v3_dot(gradient, footprint->sides[0]), v3_dot(gradient, footprint->sides[1])) +
           1e-7F;
}

/* A box-filtered step: the share of a footprint in which a function is above 0, from the function's
 * value at the middle and its change over the footprint. */
SIMD vfloat share_above(vfloat value, vfloat change) { return vsaturate(value / change + 0.5F); }

/* The normal or its opposite, whichever faces the beam. */
SIMD vvec3 face_forward(const Beam *beam, vvec3 normal) {
    const vuint signs = (vuint)-v3_dot(normal, beam->direction);
    return (vvec3){vflip_sign(normal.x, signs), vflip_sign(normal.y, signs),
                   vflip_sign(normal.z, signs)};
}

/* Whether an edge at that distance from a beam's axis may cut through a beam of that width. */
SIMD vmask is_within(vfloat distance, vfloat width) { return vless(vabs(distance), 0.7F * width); }

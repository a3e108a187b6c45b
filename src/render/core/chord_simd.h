/* A ray's way through a plain glass ball of radius 1, in closed form. The ray stays in one plane,
 * and each of its chords meets the surface at the same angle, so all have the same length: twice
 * the cosine of the refracted ray. */
#pragma once

#include "render/core/optics_simd.h"

typedef struct {
    vvec3 from, direction;
    vfloat length;
} Chord;

SIMD Chord chord_into(vvec3 entry, vvec3 ray, vfloat cos_incidence, float ior) {
    const vfloat eta = vsplat(1 / ior), inside = cos_refracted(cos_incidence, eta);
    return (Chord){entry, refract(ray, entry, eta, cos_incidence, inside), inside + inside};
}

SIMD vvec3 chord_end(Chord chord) { return v3_along(chord.from, chord.direction, chord.length); }

/* The normal that faces a chord at its end. */
SIMD vvec3 chord_end_normal(Chord chord) { return v3_scale(chord_end(chord), vsplat(-1)); }

SIMD Chord chord_reflected(Chord chord) {
    return (Chord){chord_end(chord),
                   reflect(chord.direction, chord_end_normal(chord), chord.length * 0.5F),
                   chord.length};
}

/* The direction in which light leaves at a chord's end, which is at the angle that it came in. */
SIMD vvec3 chord_exit(Chord chord, vfloat cos_incidence, float ior) {
    return refract(chord.direction, chord_end_normal(chord), vsplat(ior), chord.length * 0.5F,
                   cos_incidence);
}

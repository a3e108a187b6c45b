#include "render/shade/glass.h"

#include "render/optics_simd.h"
#include "render/span_simd.h"

/* How much the incidence changes from one sample to the next. It is bounded at the rim, where a
 * sample's own width takes in the last of the turn. */
SIMD vfloat incidence_step(const GlassSpan *span, vfloat facing) {
    return span->hits->spacing / vsqrt(facing * facing + span->hits->spacing);
}

void KERNEL(meet_glass)(Span3 *restrict sums, Rays *restrict mirrored, const GlassSpan *span,
                        const Span3 *emitted) {
    const float ior = span->cloud->ior;
    for (int i = 0; i < span->count; i += LANES) {
        const vvec3 point = v3_load(&span->hits->point, i),
                    ray = v3_load(&span->hits->direction, i);
        const vfloat facing = vload(span->hits->cos_incidence + i),
                     reflectance = fresnel(facing, cos_inside(facing, ior), ior);
        const vvec3 normal =
            span->bumps ? v3_normalize(v3_add(point, v3_load(span->bumps, i))) : point;
        v3_accumulate(sums, i, v3_scale(v3_load(emitted, i), 1 - reflectance));
        v3_store(&mirrored->origin, i, point);
        v3_store(&mirrored->direction, i, v3_along(ray, normal, -2 * v3_dot(ray, normal)));
        v3_store(&mirrored->weight, i, v3_grey(reflectance));
        vstore(mirrored->footprint + i, 2 * incidence_step(span, facing));
    }
}

/* The last chord lets out all that is left, so that no light is lost. */
SIMD vvec3 share_leaving(const GlassSpan *span, int chord, int i) {
    const Cloud *cloud = span->cloud;
    const vfloat facing = vload(span->hits->cos_incidence + i),
                 inside = cos_inside(facing, cloud->ior);
    const vfloat reflectance = fresnel(facing, inside, cloud->ior);
    vfloat share = (1 - reflectance) * (1 - vload(span->volume->planes[opacity_plane(chord)] + i));
    for (int k = 0; k < chord; k++) share *= reflectance;
    if (chord + 1 < CHORDS) share *= 1 - reflectance;
    return v3_scale(left_after(cloud->tint_bits, inside * (float)(2 * (chord + 1))), share);
}

/* After k chords a ray has turned by 2 i - 2 k t and some half turns, for an incidence i bent to t.
 * Snell's law then gives how fast that changes with i, and with the index. */
SIMD vfloat footprint_after(const GlassSpan *span, int chord, Waveband band, vfloat facing,
                            vfloat sine) {
    const vfloat per_snell =
        (float)(2 * (chord + 1)) / (band.ior * cos_inside(facing, band.ior) + 1e-6F);
    return vabs(2 - per_snell * facing) * incidence_step(span, facing) +
           per_snell * sine * (band.ior_range / band.ior);
}

void KERNEL(leave_glass)(Rays *restrict rays, const GlassSpan *span, int chord, Waveband band) {
    const Hits *hits = span->hits;
    for (int i = 0; i < span->count; i += LANES) {
        const vfloat facing = vload(hits->cos_incidence + i);
        Chord path =
            chord_into(v3_load(&hits->point, i), v3_load(&hits->direction, i), facing, band.ior);
        for (int k = 0; k < chord; k++) path = chord_reflected(path);
        vvec3 direction = chord_exit(path, facing, band.ior);
        /* A bump is a thin prism. */
        if (span->bumps)
            direction =
                v3_normalize(v3_along(direction, v3_load(span->bumps, i), vsplat(1 - band.ior)));
        v3_store(&rays->origin, i, chord_end(path));
        v3_store(&rays->direction, i, direction);
        v3_store(&rays->weight, i,
                 v3_multiply(share_leaving(span, chord, i), v3_color(band.share)));
        vstore(rays->footprint + i,
               footprint_after(span, chord, band, facing, vload(hits->sin_incidence + i)));
    }
}

/* The throughput, direction and width of each ray that leaves a plain glass ball. */
#include "render/accel/chords.h"

#include "render/core/chord_simd.h"
#include "render/core/hits_simd.h"

/* The last chord lets out all that is left, so that no light is lost. */
void KERNEL(share_among_chords)(Span3 *restrict light, Span3 throughputs[CHORDS],
                                const CloudIntegral *cloud, const MarbleSpan *span) {
    const Optics *optics = &span->marble->surface.optics;
    const MarbleHits *hits = span->hits;
    const vfloat eta = vsplat(1 / optics->ior);
    for (int i = 0; i < hits->count; i += LANES) {
        const vfloat outside = vload(hits->cos_incidence + i), inside = cos_refracted(outside, eta),
                     reflectance = fresnel(outside, inside, eta),
                     entering = times_throughput(hits, i, 1 - reflectance);
        if (!span->ignores_glow)
            v3_accumulate(light, i, v3_scale(v3_load(&cloud->color, i), entering));

        const vvec3 tint = glass_transmittance(optics, inside + inside);
        vvec3 arriving = v3_scale(tint, entering);
        for (int chord = 0; chord < CHORDS; chord++) {
            const vfloat past_cloud = 1 - vload(cloud->opacity[chord] + i);
            v3_store(&throughputs[chord], i,
                     v3_scale(arriving,
                              chord + 1 < CHORDS ? past_cloud * (1 - reflectance) : past_cloud));
            arriving = v3_multiply(arriving, v3_scale(tint, reflectance));
        }
    }
}

/* After k chords, a ray that came in at the angle i and was refracted to t has turned by 2 i - 2 k
 * t and some half turns. Snell's law gives how fast that changes with i. */
SIMD vfloat footprint_after(const MarbleHits *hits, int i, int chords, Chord chord, float ior) {
    const vfloat dt_by_di = vload(hits->cos_incidence + i) / (ior * 0.5F * chord.length + 1e-6F);
    return exit_angle(hits, i, 2 - (float)(2 * chords) * dt_by_di, 1);
}

void KERNEL(exit_after_chord)(Exits *restrict exits, const MarbleSpan *span,
                              const Span3 *throughputs, int chord) {
    const MarbleHits *hits = span->hits;
    const float ior = span->marble->surface.optics.ior;
    Rays *rays = &exits->rays;
    rays->count = hits->count;
    rays->parents = rays->areas = NULL;
    exits->least_bounces = chord;
    exits->see_backdrop = span->shows_backdrop && chord == 0;
    for (int i = 0; i < hits->count; i += LANES) {
        const vfloat cosine = vload(hits->cos_incidence + i);
        Chord last =
            chord_into(v3_load(&hits->point, i), v3_load(&hits->direction, i), cosine, ior);
        for (int k = 0; k < chord; k++) last = chord_reflected(last);
        vvec3 direction = chord_exit(last, cosine, ior);
        /* A bump acts as a thin prism. */
        if (span->bumps)
            direction = v3_normalize(v3_along(direction, v3_load(span->bumps, i), vsplat(1 - ior)));
        v3_store(&rays->origin, i, chord_end(last));
        v3_store(&rays->direction, i, direction);
        v3_store(&rays->throughput, i, v3_load(throughputs, i));
        vstore(rays->footprint + i, footprint_after(hits, i, chord + 1, last, ior));
        vstore(exits->bounces + i, vsplat((float)chord));
    }
}

#include "render/marble/surfaces.h"

#include "render/marble/mirror_simd.h"
#include "render/optics_simd.h"

void KERNEL(meet_glass)(Span3 *restrict sums, Rays *restrict mirrored, const Shading *shading) {
    const float ior = shading->marble->surface.optics.ior;
    aim_mirror_rays(mirrored, shading);
    for (int i = 0; i < shading->hits->count; i += LANES) {
        const vfloat facing = vload(shading->hits->cos_incidence + i),
                     reflectance = fresnel(facing, cos_inside(facing, ior), ior);
        if (shading->transport)
            v3_accumulate(sums, i,
                          v3_scale(v3_load(&shading->transport->light, i),
                                   weighed_by_hit(shading->hits, i, 1 - reflectance)));
        v3_store(&mirrored->weight, i, v3_grey(weighed_by_hit(shading->hits, i, reflectance)));
    }
}

void KERNEL(share_entering)(float *restrict shares, const Hits *hits, float ior) {
    for (int i = 0; i < hits->count; i += LANES) {
        const vfloat facing = vload(hits->cos_incidence + i);
        vstore(shares + i, 1 - fresnel(facing, cos_inside(facing, ior), ior));
    }
}

/* The last chord lets out all that is left, so that no light is lost. */
void KERNEL(share_leaving)(Span3 shares[CHORDS], const Shading *shading) {
    const Optics *optics = &shading->marble->surface.optics;
    for (int i = 0; i < shading->hits->count; i += LANES) {
        const vfloat facing = vload(shading->hits->cos_incidence + i),
                     inside = cos_inside(facing, optics->ior);
        const vfloat reflectance = fresnel(facing, inside, optics->ior);
        const vvec3 tint = left_after(optics->tint_bits, inside + inside);
        vvec3 arriving = v3_scale(tint, weighed_by_hit(shading->hits, i, 1 - reflectance));
        for (int chord = 0; chord < CHORDS; chord++) {
            const vfloat clear = 1 - vload(shading->transport->opacity[chord] + i);
            v3_store(&shares[chord], i,
                     v3_scale(arriving, chord + 1 < CHORDS ? clear * (1 - reflectance) : clear));
            arriving = v3_multiply(arriving, v3_scale(tint, reflectance));
        }
    }
}

/* After k chords a ray has turned by 2 i - 2 k t and some half turns, for an incidence i bent to t.
 * Snell's law then gives how fast that changes with i, and with the index. */
SIMD vfloat footprint_after(const Hits *hits, int i, int chord, Waveband band) {
    const vfloat facing = vload(hits->cos_incidence + i), sine = vload(hits->sin_incidence + i);
    const vfloat per_snell =
        (float)(2 * (chord + 1)) / (band.ior * cos_inside(facing, band.ior) + 1e-6F);
    return vabs(2 - per_snell * facing) * incidence_step(hits, i) +
           per_snell * sine * (band.ior_range / band.ior);
}

void KERNEL(leave_glass)(Rays *restrict rays, const Shading *shading, const Span3 *shares,
                         int chord, Waveband band) {
    const Hits *hits = shading->hits;
    for (int i = 0; i < hits->count; i += LANES) {
        const vfloat facing = vload(hits->cos_incidence + i);
        Chord path =
            chord_into(v3_load(&hits->point, i), v3_load(&hits->direction, i), facing, band.ior);
        for (int k = 0; k < chord; k++) path = chord_reflected(path);
        vvec3 direction = chord_exit(path, facing, band.ior);
        /* A bump is a thin prism. */
        if (shading->bumps)
            direction =
                v3_normalize(v3_along(direction, v3_load(shading->bumps, i), vsplat(1 - band.ior)));
        v3_store(&rays->origin, i, chord_end(path));
        v3_store(&rays->direction, i, direction);
        v3_store(&rays->weight, i, v3_multiply(v3_load(shares, i), v3_color(band.share)));
        vstore(rays->footprint + i, footprint_after(hits, i, chord, band));
    }
}

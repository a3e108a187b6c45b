/* Composites the paint that one segment of a path crosses: how much of each hit shows, and how it
 * stains what lies behind it. */
#pragma once

#include "render/interior/shape_simd.h"
#include "render/materials/paint_simd.h"

/* How much each of a segment's hits counts. */
typedef struct {
    vfloat visible[MOST_HITS];       /* its alpha, less what other hits hide */
    vfloat transmittance[MOST_HITS]; /* of the media in front of it */

    bool are_stained;        /* if not, the rest is unused */
    vvec3 stains[MOST_HITS]; /* what multiplies the light that gets past each */
} HitWeights;

static void find_stains(HitWeights *weights, const SurfaceHits *hits, const PaintMaterial *paint) {
    weights->are_stained = paint->stain > 0 && hits->count > 0;
    for (int i = 0; i < hits->count && weights->are_stained; i++) {
        const SurfaceHit *hit = &hits->items[i];
        const vvec3 passing = paint_transmittance(paint, hit->color, hit->coverage, hit->alpha);
        weights->stains[i] =
            v3_select(vless(hit->alpha, hit->coverage),
                      v3_scale(passing, 1 / (1 - hit->alpha + 1e-9F)), v3_grey(vsplat(1)));
    }
}

/* Stains the light from some distance along the segment by all the paint in front of that. */
SIMD vvec3 stained(vvec3 light, vfloat distance, const HitWeights *weights,
                   const SurfaceHits *hits) {
    for (int i = 0; i < hits->count && weights->are_stained; i++)
        light = v3_select(vless(hits->items[i].distance, distance),
                          v3_multiply(light, weights->stains[i]), light);
    return light;
}

/* Composites the hits without sorting them. Two that cut through each other within the beam's
 * `width` share the beam. Returns the transmittance of them all. */
SIMD vfloat composite_hits(HitWeights *weights, const SurfaceHits *hits, vfloat width) {
    const vfloat per_width = 0.5F / width;
    vfloat transmittance = vsplat(1), total = vsplat(1e-20F);
    for (int i = 0; i < hits->count; i++) {
        const SurfaceHit *hit = &hits->items[i];
        vfloat visible = hit->alpha;
        for (const SurfaceHit *other = hits->items; other < hits->items + hits->count; other++) {
            if (other == hit) continue;
            visible *=
                1 - other->alpha * vsaturate((hit->distance - other->distance) * per_width + 0.5F);
        }
        weights->visible[i] = visible;
        weights->transmittance[i] = vsplat(1);
        transmittance *= 1 - hit->alpha;
        total += visible;
    }
    /* Where three hits meet, their shares add up only roughly. */
    const vfloat scale = (1 - transmittance) / total;
    for (int i = 0; i < hits->count; i++) weights->visible[i] *= scale;
    return transmittance;
}

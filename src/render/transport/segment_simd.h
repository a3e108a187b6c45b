/* The light that one segment of a path gathers: the volume rendering integral through its media,
 * with its paint composited in among the steps. */
#pragma once

#include "render/transport/media_march_simd.h"
#include "render/transport/paint_light_simd.h"

/* Returns the light that a segment sends to the path's pixel, and dims the path's throughput by
 * what the segment hides. If the last hit is a haze, `scattered` gets the throughput that it stops;
 * otherwise that is NULL. */
static vvec3 integrate_segment(vvec3 *throughput, vvec3 *scattered, const Beam *beam,
                               const Segment *segment, const SurfaceHits *hits,
                               const PathSetup *setup) {
    const vfloat length = segment->end.distance, strength = v3_peak(*throughput);
    const vmask is_weak = vless(strength, vsplat(setup->quality->weak_below));
    HitWeights weights;
    find_stains(&weights, hits, &setup->marble->paint);
    const vfloat past_paint = hits->count > 0
                                  ? composite_hits(&weights, hits, beam_width(beam, length * 0.5F))
                                  : vsplat(1);

    MediaMarch march = {.log2_tint = segment->log2_transmittance,
                        .hits = hits,
                        .weights = &weights,
                        .transmittance = vsplat(1)};
    if (setup->step > 0) {
        march.length = visible_length(
            hits, vwhere(vboth(segment->holds_media, vpositive(strength)), length), 0);
        const vfloat stretch =
            vclamp(setup->quality->longer_steps_below / (strength + 1e-9F), 1, 2);
        march.step = vselect(is_weak, setup->weak_step * stretch, vsplat(setup->step));
        march_media(&march, setup, beam);
    }

    const bool is_tinted = absorbs(setup->interior->submerged_log2_transmittance) ||
                           absorbs(setup->optics.log2_transmittance);
    const LitPaint paint = {setup->marble, setup->light, &setup->to_world,
                            setup->ignores_glow ? 0 : 1};
    vvec3 radiance = march.radiance;
    for (int i = 0; i < hits->count; i++) {
        const SurfaceHit *hit = &hits->items[i];
        const vfloat share = vwhere(vpositive(strength),
                                    weights.visible[i] * vmax(weights.transmittance[i], vsplat(0)));
        if (!vany(vpositive(share))) continue;
        const bool is_haze = scattered && i + 1 == hits->count;
        vvec3 sent = stained(is_haze ? *throughput : shade_paint(&paint, hit, beam), hit->distance,
                             &weights, hits);
        if (is_tinted)
            sent = v3_multiply(sent, beer_lambert(march.log2_tint, vmax(hit->distance, vsplat(0))));
        vvec3 *sum = is_haze ? scattered : &radiance;
        *sum = v3_select(vpositive(share), v3_along(*sum, sent, share), *sum);
    }
    radiance = v3_multiply(radiance, *throughput);
    *throughput = stained(v3_scale(*throughput, past_paint * march.transmittance), vsplat(INFINITY),
                          &weights, hits);
    if (is_tinted) *throughput = v3_multiply(*throughput, beer_lambert(march.log2_tint, length));
    return radiance;
}

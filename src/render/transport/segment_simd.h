/* The light that one segment of a path gathers: the volume rendering integral through its media,
 * with its paint composited in among the steps. */
#pragma once

#include "render/transport/media_march_simd.h"
#include "render/transport/paint_queue_simd.h"
#include "render/transport/path_stack_simd.h"

/* Returns the light that a segment's media send to the path's pixel, queues the paint that shows,
 * and dims the path's throughput by what the segment hides. If the last hit is a haze, `scattered`
 * gets the throughput that it stops; otherwise that is NULL. */
static vvec3 integrate_segment(GlassPath *path, vvec3 *scattered, PaintQueue *paint,
                               const Segment *segment, const SurfaceHits *hits,
                               const PathSetup *setup) {
    const Beam *beam = &path->beam;
    const vvec3 throughput = path->throughput;
    const vfloat length = segment->end.distance, strength = v3_peak(throughput);
    const vmask is_weak = vless(strength, vsplat(setup->quality->weak_below));
    HitWeights weights;
    find_stains(&weights, hits, &setup->marble->paint);
    const vfloat past_paint = hits->count > 0
                                  ? composite_hits(&weights, hits, beam_width(beam, length * 0.5F))
                                  : vsplat(1);

    MediaMarch march = {.is_weak = is_weak,
                        .log2_tint = segment->log2_transmittance,
                        .hits = hits,
                        .weights = &weights,
                        .transmittance = vsplat(1)};
    if (setup->step > 0) {
        march.length = visible_length(
            hits, vwhere(vboth(segment->holds_media, vpositive(strength)), length), 0);
        const vfloat stretch =
            vclamp(setup->quality->longer_steps_below / (strength + 1e-9F), 1, setup->most_stretch);
        march.step = vselect(is_weak, setup->weak_step * stretch, vsplat(setup->step));
        march_media(&march, setup, beam);
    }

    const bool is_tinted = absorbs(setup->interior->submerged_log2_transmittance) ||
                           absorbs(setup->optics.log2_transmittance);
    for (int i = 0; i < hits->count; i++) {
        const SurfaceHit *hit = &hits->items[i];
        const vfloat share = vwhere(vpositive(strength),
                                    weights.visible[i] * vmax(weights.transmittance[i], vsplat(0)));
        if (!vany(vpositive(share))) continue;
        vvec3 shown = stained(v3_scale(throughput, share), hit->distance, &weights, hits);
        if (is_tinted)
            shown =
                v3_multiply(shown, beer_lambert(march.log2_tint, vmax(hit->distance, vsplat(0))));
        if (scattered && i + 1 == hits->count) {
            *scattered = v3_select(vpositive(share), shown, *scattered);
            break;
        }
        PaintPoint points = paint_point_at(hit, beam, &setup->light->paint);
        points.weight = v3_scale(shown, path->area);
        points.sum = path->sum;
        if (setup->ignores_glow) points.glow = vsplat(0);
        enqueue_paint(paint, &points, vpositive(share));
    }
    vvec3 left = stained(v3_scale(throughput, past_paint * march.transmittance), vsplat(INFINITY),
                         &weights, hits);
    path->throughput = is_tinted ? v3_multiply(left, beer_lambert(march.log2_tint, length)) : left;
    return v3_multiply(march.radiance, throughput);
}

#include "probe.h"

#include "render/core/span_simd.h"
#include "render/interior/medium_simd.h"
#include "render/interior/shape_simd.h"

static Beam thin_beam(const Rays *rays, int i) {
    const vvec3 direction = v3_load(&rays->direction, i),
                side = v3_scale(v3_normalize(v3_cross(direction, v3_splat((Vec3){0, 1, 0}))),
                                vload(rays->footprint + i));
    return (Beam){v3_load(&rays->origin, i),
                  direction,
                  {{.origin = side}, {.origin = v3_cross(side, direction)}}};
}

void KERNEL(probe_shapes)(Sightings *seen, const Marble *marble, const Rays *rays) {
    const Interior *interior = &marble->interior;
    for (int i = 0; i < rays->count; i += LANES) {
        const Beam beam = thin_beam(rays, i);
        ShapeQuery query = {.beam = &beam,
                            .quality = &quality_of(QUALITY_EXACT)->paths,
                            .throughput = vsplat(1),
                            .has_refracted = no_lanes(),
                            .width_allowance = vsplat(INFINITY)};
        Segment segment;
        find_segment(&segment, interior, &marble->surface.optics, query);
        query.length = segment.end.distance;
        SurfaceHits hits;
        surface_hits_start(&hits);
        intersect_paint(&hits, interior->shapes, interior->shape_count, COARSE_PAINT, query);
        intersect_paint(&hits, interior->shapes, interior->shape_count, FINE_PAINT, query);

        SurfaceHit first = {.distance = segment.end.distance, .normal = segment.end.normal};
        for (const SurfaceHit *hit = hits.items; hit < hits.items + hits.count; hit++) {
            const vmask is_nearer =
                vboth(vpositive(hit->alpha), vless(hit->distance, first.distance));
            first.distance = vselect(is_nearer, hit->distance, first.distance);
            first.alpha = vselect(is_nearer, hit->alpha, first.alpha);
            first.normal = v3_select(is_nearer, hit->normal, first.normal);
            first.color = v3_select(is_nearer, hit->color, first.color);
        }
        vstore(seen->distance + i, first.distance);
        v3_store(&seen->normal, i, first.normal);
        vstore(seen->alpha + i, first.alpha);
        v3_store(&seen->color, i, first.color);
        vstore(seen->eta + i, segment.end.eta);
        v3_store(&seen->log2_transmittance, i, segment.log2_transmittance);
    }
}

void KERNEL(probe_medium)(Coefficients *found, Medium medium, const Span3 *points, int count) {
    for (int i = 0; i < count; i += LANES) {
        MediumSteps steps = {.count = 1,
                             .starts_segment = true,
                             .points = {v3_load(points, i)},
                             .lengths = {vsplat(1)}};
        vfloat state = {0};
        medium.kind->sample(&steps, medium.data, &state);
        vstore(found->extinction + i, steps.samples->extinction);
        v3_store(&found->emission, i, steps.samples->emission);
        v3_store(&found->scattering, i, steps.samples->scattering);
    }
}

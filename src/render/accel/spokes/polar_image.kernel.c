#include "render/accel/spokes/plan.h"

#include "image/extent.h"
#include "image/map_simd.h"
#include "render/accel/spokes/mist_simd.h"
#include "render/core/span_simd.h"
#include "render/interior/cloud/integral_simd.h"

SIMD void store_step(PlannedStep *planned, ptrdiff_t stride, int count, vvec3 point, Step step,
                     vfloat throughput) {
    for (int lane = 0; lane < count; lane++, planned += stride) {
        *planned =
            (PlannedStep){point.x[lane],
                          point.z[lane],
                          step.cutoff[lane],
                          step.log2_transmittance[lane],
                          .throughput = throughput[lane],
                          .color = {{step.color.x[lane], step.color.y[lane], step.color.z[lane]}}};
    }
}

void KERNEL(plan_steps)(PlannedStep *steps, const Cloud *cloud, const RingRays *rays, int count) {
    const SpokePlane plane = {v3_splat((Vec3){1, 0, 0}), v3_splat((Vec3){0, 0, 1})};
    const ptrdiff_t stride = total_steps(cloud);
    for (int lane = 0; lane < count; lane += LANES) {
        PlannedStep *planned = steps + lane * stride;
        MarchRay ray = march_ray_of_rings(cloud, &plane, rays, lane);
        for (int chord = 0; chord < chord_count(cloud->style);
             chord++, ray = next_chord(cloud, ray)) {
            const float per_step = 1 / (float)chord_steps(cloud, chord);
            for (int step = 0; step < chord_steps(cloud, chord); step++, planned++) {
                store_step(planned, stride, min_int(LANES, count - lane),
                           step_point(cloud, &ray, step, per_step),
                           step_of(cloud, cloud->style, &ray, step, per_step,
                                   step_cutoff(cloud, cloud->style, &ray, step, per_step)),
                           v3_peak(ray.throughput));
            }
        }
    }
}

/* Of a batch of steps, only those that have cloud on some spoke add anything, except to a solid. */
typedef struct {
    Entry heights[BATCH];
    vfloat blended_fills[BATCH][WIDE];
    unsigned steps; /* a bit for each */
} Cloudy;

SIMD vfloat excess_of(const Entry *heights, int k, const SpokePlan *plan, const PlannedStep *step) {
    return values_of(heights, k) * plan->height_unit - step->cutoff;
}

/* A fan's vectors take each step together, so that its tap and its plan are read once. */
SIMD void find_cloudy(Cloudy *cloudy, vfloat lasts[WIDE], const FanMarch *march, Style style,
                      int start, Extent batch) {
    const SpokePlan *plan = march->plan;
    unsigned found = 0;
    for (int i = batch.begin; i < batch.end; i++) {
        const int slot = i - batch.begin;
        const PlannedStep *planned = &plan->steps[i];
        prefetch_tap(march->tables[planned[TAPS_AHEAD].is_opposite], &plan->taps[i + TAPS_AHEAD]);
        bool has_cloud = read_table(&cloudy->heights[slot], march->tables[planned->is_opposite],
                                    &plan->taps[i], planned->cutoff_code);
        for (int k = 0; plan->cloud.blends && k < WIDE; k++) {
            const vfloat fill =
                step_fill(&plan->cloud, excess_of(&cloudy->heights[slot], k, plan, planned),
                          &lasts[k], i == start);
            cloudy->blended_fills[slot][k] = fill;
            has_cloud |= vany(vpositive(fill));
        }
        found |= (unsigned)(has_cloud | planned->is_below_all | (style == STYLE_SOLID)) << slot;
    }
    cloudy->steps = found;
}

SIMD bool all_are_dark(const RaySums sums[WIDE], Style style) {
    bool is_dark = true;
    for (int k = 0; k < WIDE; k++) is_dark &= is_extinguished(&sums[k], style);
    return is_dark;
}

SIMD void march_chord(RaySums sums[WIDE], const FanMarch *march, Style style, Extent steps) {
    const Cloud *cloud = &march->plan->cloud;
    const float per_step = 1 / (float)(steps.end - steps.begin);
    vfloat lasts[WIDE] = {0};
    for (int at = steps.begin; at < steps.end && !all_are_dark(sums, style); at += BATCH) {
        Cloudy cloudy;
        find_cloudy(&cloudy, lasts, march, style, steps.begin,
                    (Extent){at, min_int(at + BATCH, steps.end)});
        FOR_EACH_BIT(i, cloudy.steps) {
            const PlannedStep *planned = &march->plan->steps[at + i];
            Entry levels = {0};
            if (cloud->light.is_on)
                read_table(&levels, march->tables[planned->is_opposite], &planned->light, 0);
            for (int k = 0; k < WIDE; k++) {
                const vfloat fill =
                    cloud->blends
                        ? cloudy.blended_fills[i][k]
                        : fill_of(cloud, excess_of(&cloudy.heights[i], k, march->plan, planned));
                add_step(
                    &sums[k], cloud, style,
                    amount_of(cloud, style, fill, vsplat(planned->log2_transmittance), per_step),
                    v3_color(planned->color), values_of(&levels, k) * (1.0F / UINT16_MAX));
            }
        }
    }
}

SIMD void march_ring(vfloat planes[WIDE][MAX_PLANES], const FanMarch *march, Style style,
                     int ring) {
    const Cloud *cloud = &march->plan->cloud;
    RaySums sums[WIDE];
    for (int k = 0; k < WIDE; k++) sums[k] = sums_start();
    Extent steps = {.end = ring * total_steps(cloud)};
    for (int chord = 0; chord < chord_count(style); chord++) {
        steps = (Extent){steps.end, steps.end + chord_steps(cloud, chord)};
        for (int k = 0; chord > 0 && k < WIDE; k++)
            begin_chord(&sums[k], cloud, chord, vsplat(march->plan->steps[steps.begin].throughput));
        march_chord(sums, march, style, steps);
        for (int k = 0; k < WIDE; k++) end_chord(planes[k], sums[k], cloud, style, chord);
    }
}

void KERNEL(march_fan)(uint16_t *words, const SpokePlan *plan, const Entry *table,
                       const Entry *opposite) {
    const Cloud *cloud = &plan->cloud;
    const FanMarch march = {plan, {table, opposite}};
    if (is_plain_mist(cloud)) {
        march_mist(words, &march);
        return;
    }
    vfloat planes[WIDE][MAX_PLANES] = {0};
    for (int ring = 0; ring <= plan->grid.rings; ring++, words += plan->row_words) {
        if (is_refracted(cloud->style)) { /* a copy of its own, without the others' branches */
            march_ring(planes, &march, STYLE_ABSORBING, ring);
        } else {
            march_ring(planes, &march, cloud->style, ring);
        }
        for (int plane = 0; plane < plane_count(cloud); plane++) {
            for (size_t k = 0; k < WIDE; k++)
                vstore_unorm16(words + (size_t)plane * plane_words(plan) + k * LANES,
                               vsaturate(planes[k][plane]));
        }
    }
}

void KERNEL(read_polar_image)(CloudIntegral *restrict integral, const PolarImage *image,
                              const MarbleHits *hits) {
    const SpokePlan *plan = image->plan;
    Cell cells[SPAN / LANES];
    vfloat octants[SPAN / LANES];
    for (int i = 0; i < hits->count; i += LANES)
        octants[i / LANES] =
            voctant_turns(voctant_tangent(vload(hits->up + i), vload(hits->right + i)));
    for (int i = 0; i < hits->count; i += LANES) {
        const vfloat turns =
            vunfold_circle(octants[i / LANES], vload(hits->up + i), vload(hits->right + i)) + 0.5F;
        const vfloat ring = RING_OF(vload(hits->sin_incidence + i), vload(hits->cos_incidence + i));
        find_cell(&cells[i / LANES], turns * (float)plan->grid.spokes,
                  vclamp(ring * plan->rings_per_unit, 0, (float)plan->grid.rings), 1,
                  plan->row_words);
    }
    for (int plane = 0; plane < plane_count(&plan->cloud); plane++) {
        const uint16_t *words = image->words + (size_t)plane * plane_words(plan);
        float *values = integral_plane(integral, plane);
        for (int i = 0; i < hits->count; i += LANES)
            vstore(values + i,
                   blend_words(words, plan->row_words, &cells[i / LANES]) * (1.0F / UINT16_MAX));
    }
}

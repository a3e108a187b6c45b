/* The kernels of the spoke march that plan a ring's steps, march a fan through its table, and
 * interpolate the resulting polar image at each pixel. */
#include "render/accel/spokes/plan.h"

#include "image/color_map_simd.h"
#include "image/extent.h"
#include "render/accel/spokes/mist_simd.h"
#include "render/core/span_simd.h"
#include "render/interior/cloud/integral_simd.h"

SIMD void store_step(PlannedStep *planned, ptrdiff_t stride, int count, vvec3 point, CloudStep step,
                     vfloat throughput) {
    for (int lane = 0; lane < count; lane++, planned += stride) {
        *planned =
            (PlannedStep){.radial = point.x[lane],
                          .axial = point.z[lane],
                          .cutoff = step.cutoff[lane],
                          .log2_transmittance = step.log2_transmittance[lane],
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

/* The heights at a batch of steps, and which of those steps must be added up: the ones that have
 * cloud on some spoke or, in a solid, all of them. */
typedef struct {
    TableEntry heights[BATCH];
    vfloat blended_fills[BATCH][FAN_VECTORS];
    unsigned steps; /* a bit for each step to add up */
} CloudySteps;

SIMD vfloat excess_of(const TableEntry *heights, int k, const SpokePlan *plan,
                      const PlannedStep *step) {
    return values_of(heights, k) * plan->height_unit - step->cutoff;
}

/* Reads a `batch` of the steps of a chord that begins at step `start`. All of a fan's vectors
 * take each step together, so that the step's tap and plan are loaded once. */
SIMD void find_cloudy(CloudySteps *cloudy, vfloat lasts[FAN_VECTORS], const FanMarch *march,
                      CloudStyle style, int start, Extent batch) {
    const SpokePlan *plan = march->plan;
    unsigned found = 0;
    for (int i = batch.begin; i < batch.end; i++) {
        const int slot = i - batch.begin;
        const PlannedStep *planned = &plan->steps[i];
        prefetch_tap(march->tables[planned[TAPS_AHEAD].is_opposite], &plan->taps[i + TAPS_AHEAD]);
        bool has_cloud = read_table(&cloudy->heights[slot], march->tables[planned->is_opposite],
                                    &plan->taps[i], planned->cutoff_code);
        for (int k = 0; plan->cloud.blends && k < FAN_VECTORS; k++) {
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

SIMD bool all_are_extinguished(const RaySums sums[FAN_VECTORS], CloudStyle style) {
    bool are_all = true;
    for (int k = 0; k < FAN_VECTORS; k++) are_all &= is_extinguished(&sums[k], style);
    return are_all;
}

SIMD void march_chord(RaySums sums[FAN_VECTORS], const FanMarch *march, CloudStyle style,
                      Extent steps) {
    const Cloud *cloud = &march->plan->cloud;
    const float per_step = 1 / (float)(steps.end - steps.begin);
    vfloat lasts[FAN_VECTORS] = {0};
    for (int at = steps.begin; at < steps.end && !all_are_extinguished(sums, style); at += BATCH) {
        CloudySteps cloudy;
        find_cloudy(&cloudy, lasts, march, style, steps.begin,
                    (Extent){at, min_int(at + BATCH, steps.end)});
        FOR_EACH_BIT(i, cloudy.steps) {
            const PlannedStep *planned = &march->plan->steps[at + i];
            TableEntry levels = {0};
            if (cloud->light.is_on)
                read_table(&levels, march->tables[planned->is_opposite], &planned->light, 0);
            for (int k = 0; k < FAN_VECTORS; k++) {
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

/* MAX_PLANES, rounded up to whole texels. */
enum { STORED_PLANES = 2 * COLOR_WORDS };

SIMD void march_ring(vfloat planes[FAN_VECTORS][STORED_PLANES], const FanMarch *march,
                     CloudStyle style, int ring) {
    const Cloud *cloud = &march->plan->cloud;
    RaySums sums[FAN_VECTORS];
    for (int k = 0; k < FAN_VECTORS; k++) sums[k] = sums_start();
    Extent steps = {.end = ring * total_steps(cloud)};
    for (int chord = 0; chord < chord_count(style); chord++) {
        steps = (Extent){steps.end, steps.end + chord_steps(cloud, chord)};
        for (int k = 0; chord > 0 && k < FAN_VECTORS; k++)
            begin_chord(&sums[k], cloud, chord, vsplat(march->plan->steps[steps.begin].throughput));
        march_chord(sums, march, style, steps);
        for (int k = 0; k < FAN_VECTORS; k++) end_chord(planes[k], sums[k], cloud, style, chord);
    }
}

SIMD vuint code_pair(const vfloat planes[2]) {
    return (vuint)vto_unorm16(vsaturate(planes[0])) | (vuint)vto_unorm16(vsaturate(planes[1]))
                                                          << 16;
}

SIMD void store_texels(uint16_t *words, const SpokePlan *plan, const vfloat *planes) {
    if (plan->texel_words == 1) {
        vstore_unorm16(words, vsaturate(planes[PLANE_V]));
        return;
    }
    for (int plane = 0; plane < plane_count(&plan->cloud); plane += COLOR_WORDS) {
        vuint texels[2];
        vinterleave(texels, code_pair(planes + plane), code_pair(planes + plane + 2));
        memcpy(words, texels, sizeof texels);
        words += polar_map_words(plan);
    }
}

SIMD void march_and_store_ring(uint16_t *words, const FanMarch *march, CloudStyle style, int ring) {
    const SpokePlan *plan = march->plan;
    vfloat planes[FAN_VECTORS][STORED_PLANES] = {0};
    march_ring(planes, march, style, ring);
    for (ptrdiff_t k = 0; k < FAN_VECTORS; k++)
        store_texels(words + k * LANES * plan->texel_words, plan, planes[k]);
}

/* A plan for glass is too large for the cache, so the two fans take each ring in turn. */
void KERNEL(march_fans)(uint16_t *words, const SpokePlan *plan, const TableEntry *table,
                        const TableEntry *opposite) {
    const Cloud *cloud = &plan->cloud;
    const FanMarch marches[] = {{plan, {table, opposite}}, {plan, {opposite, table}}};
    if (is_plain_mist(cloud)) {
        march_mist(words, marches);
        return;
    }
    const ptrdiff_t half_row = (ptrdiff_t)plan->grid.spokes / 2 * plan->texel_words;
    for (int ring = 0; ring <= plan->grid.rings; ring++, words += plan->row_words) {
        if (is_refracted(cloud->style)) { /* a constant style compiles the other styles away */
#pragma GCC unroll 1
            for (int i = 0; i < 2; i++)
                march_and_store_ring(words + i * half_row, &marches[i], STYLE_ABSORBING, ring);
        } else {
            march_and_store_ring(words, marches, cloud->style, ring);
        }
    }
}

/* A row is sharpened in place, so a vector's neighbours are read before the last one is stored. */
SIMD void sharpen_ring(uint16_t *row, int length, int texel_words) {
    uint16_t first[WORD_LANES];
    memcpy(first, row + length - texel_words, (size_t)texel_words * sizeof *row);
    memcpy(first + texel_words, row, (size_t)(WORD_LANES - texel_words) * sizeof *row);
    memcpy(row + length, row, WORD_LANES * sizeof *row);
    vwords before = vwords_at(first);
    for (uint16_t *at = row; at < row + length; at += WORD_LANES) {
        const vwords own = vwords_at(at),
                     words = sharpened(own, own, mean_of(before, vwords_at(at + texel_words)));
        before = vwords_at(at + WORD_LANES - texel_words);
        memcpy(at, &words, sizeof words);
    }
}

/* A bilinear read at the last spoke or ring also fetches the next. So each row ends with a copy
 * of its first spokes, and the last row is repeated. */
void KERNEL(finish_polar_map)(uint16_t *words, const SpokePlan *plan) {
    const int length = plan->grid.spokes * plan->texel_words;
    for (int ring = 0; ring <= plan->grid.rings; ring++, words += plan->row_words) {
        sharpen_ring(words, length, plan->texel_words);
        memcpy(words + length, words, (size_t)(plan->row_words - length) * sizeof *words);
    }
    memcpy(words, words - plan->row_words, (size_t)plan->row_words * sizeof *words);
}

/* A pixel's spoke is atan2(y, x), measured here from the nearer axis and not as vatan2_turns()
 * measures it. The two differ by a rounding, which would show in a few of a classic marble's
 * pixels. */
SIMD vfloat octant_tangent(vfloat y, vfloat x) {
    return vmin(vabs(x), vabs(y)) / (vmax(vabs(x), vabs(y)) + 1e-30F);
}

SIMD vfloat unfold_octant(vfloat octant, vfloat y, vfloat x) {
    const vfloat quadrant = vselect(vless(vabs(x), vabs(y)), 0.25F - octant, octant);
    return vflip_sign(vselect(vless(x, vsplat(0)), 0.5F - quadrant, quadrant), (vuint)y);
}

/* Reads the map that starts with the plane `first`. */
SIMD void read_four_planes(CloudIntegral *integral, const PolarImage *image, int first,
                           const Cell *cells, int count) {
    const SpokePlan *plan = image->plan;
    const Map map = {image->words + (size_t)first / COLOR_WORDS * polar_map_words(plan),
                     .row_words = plan->row_words, .unit = 1.0F / UINT16_MAX};
    for (int i = 0; i < count; i += LANES) {
        const Texel texel = map_read_color(&map, &cells[i / LANES]);
        const vfloat planes[] = {texel.color.x, texel.color.y, texel.color.z, texel.alpha};
        for (int k = 0; k < COLOR_WORDS && first + k < MAX_PLANES; k++)
            vstore(integral_plane(integral, first + k) + i, planes[k]);
    }
}

void KERNEL(read_polar_image)(CloudIntegral *restrict integral, const PolarImage *image,
                              const Rotation *axes, const MarbleHits *hits) {
    const SpokePlan *plan = image->plan;
    Cell cells[SPAN / LANES];
    const vvec3 right = v3_splat(axes->x), up = v3_splat(axes->y);
    vfloat rights[SPAN / LANES], ups[SPAN / LANES], octants[SPAN / LANES];
    for (int i = 0, v = 0; i < hits->count; i += LANES, v++) {
        const vvec3 point = v3_load(&hits->point, i);
        rights[v] = v3_dot(point, right), ups[v] = v3_dot(point, up);
        octants[v] = voctant_turns(octant_tangent(ups[v], rights[v]));
    }
    for (int i = 0, v = 0; i < hits->count; i += LANES, v++) {
        const vfloat turns = unfold_octant(octants[v], ups[v], rights[v]) + 0.5F;
        vfloat ring = RING_OF(vload(hits->sin_incidence + i), vload(hits->cos_incidence + i));
        if (plan->crowding > 0) ring = CROWDED_RING(ring, plan->crowding);
        find_cell(&cells[v], turns * (float)plan->grid.spokes,
                  vclamp(ring * plan->rings_per_unit, 0, (float)plan->grid.rings),
                  plan->texel_words, plan->row_words);
    }
    if (plan->texel_words == 1) {
        for (int i = 0; i < hits->count; i += LANES)
            vstore(integral_plane(integral, PLANE_V) + i,
                   blend_words(image->words, plan->row_words, &cells[i / LANES]) *
                       (1.0F / UINT16_MAX));
        return;
    }
    read_four_planes(integral, image, 0, cells, hits->count);
    if (polar_map_count(plan) > 1)
        read_four_planes(integral, image, COLOR_WORDS, cells, hits->count);
}

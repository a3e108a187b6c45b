#include "render/spokes.h"

#include "render/cloud_simd.h"
#include "render/grid_simd.h"
#include "render/span_simd.h"

/* The only part of the march that reads the maps. The push depends on direction alone, so a column
 * reads it once for all its slices. */
SIMD void tabulate(vfloat *table, const SpokePlan *plan, const Cloud *cloud, const Moment *moment,
                   vvec3 outward) {
    const vvec3 back = v3_splat(moment->back);
    for (const Column *column = plan->columns; column < plan->columns + plan->column_count;
         column++) {
        if (column->slices == 0) continue;
        const vvec3 direction =
            v3_along(v3_scale(outward, vsplat(column->radial)), back, vsplat(column->axial));
        const vvec3 push = cloud->strength > 0
                               ? cloud_push(cloud, moment->scroll, latlong_of(direction))
                               : direction;
        for (int slice = 0; slice < column->slices; slice++) {
            const float pull = column->first_pull + column->pull_step * (float)slice;
            *table++ = cloud_height(cloud, v3_mix(direction, push, vsplat(pull)));
        }
    }
    *table = vsplat(0); /* a last column of one slice reads this, with no weight */
}

SIMD vfloat read_table(const vfloat *table, const Tap *tap) {
    const vfloat *before = table + tap->entries[0], *after = table + tap->entries[1];
    return (before[0] * tap->weights[0][0] + before[1] * tap->weights[0][1]) +
           (after[0] * tap->weights[1][0] + after[1] * tap->weights[1][1]);
}

SIMD void march_rings(uint16_t *sheet, const SpokePlan *plan, const Cloud *cloud,
                      const vfloat *table) {
    const Tap *tap = plan->taps;
    for (int ring = 0; ring <= plan->grid.rings; ring++, sheet += plan->row_words) {
        vfloat sum = vsplat(0);
        for (int step = 0; step < cloud->steps; step++, tap++) {
            sum += step_fill(cloud, step, read_table(table, tap));
        }
        vstore_unorm16(sheet, sum / (float)cloud->steps);
    }
}

void KERNEL(march_fan)(uint16_t *sheet, const SpokePlan *plan, const Cloud *cloud,
                       const Moment *moment, const Fan *fan, float *table) {
    for (int i = 0; i < MAX_LANES; i += LANES) {
        const vvec3 outward = spoke_outward(moment, fan->cosines + i, fan->sines + i);
        tabulate((vfloat *)table, plan, cloud, moment, outward);
        march_rings(sheet + i, plan, cloud, (const vfloat *)table);
    }
}

SIMD vfloat ring_of(const Hits *hits, int i) {
    return RING_OF(vload(hits->sin_incidence + i), vload(hits->cos_incidence + i));
}

void KERNEL(read_sheet)(float *restrict volume, const uint16_t *sheet, const SpokePlan *plan,
                        const Hits *hits, Samples samples) {
    const Grid grid = plan->grid;
    for (int i = 0; i < samples.count; i += LANES) {
        const vfloat turns = vatan2_turns(vsplat(samples.y), samples_x(samples, i)) + 0.5F;
        const vfloat ring = (ring_of(hits, i) - (float)grid.core) * plan->rings_per_unit;
        const Cell cell = cell_at(turns * (float)grid.spokes, vclamp(ring, 0, (float)grid.rings), 1,
                                  plan->row_words);
        vstore(volume + i, blend_words(sheet, plan->row_words, cell) * (1.0F / UINT16_MAX));
    }
}

void KERNEL(march_core)(float *volume, const Cloud *cloud, float scroll, const Hits *hits,
                        int count, float core) {
    for (int i = 0; i < count; i += LANES) {
        const vmask in_core = vless(ring_of(hits, i), vsplat(core));
        if (!vany(in_core)) continue;
        const vfloat direct =
            march_ray(cloud, scroll, v3_load(&hits->point, i), v3_load(&hits->direction, i));
        vstore(volume + i, vselect(in_core, direct, vload(volume + i)));
    }
}

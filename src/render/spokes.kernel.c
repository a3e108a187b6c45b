#include "render/spokes.h"

#include "render/cloud_simd.h"
#include "render/grid_simd.h"
#include "render/span_simd.h"

/* The vectors in an entry of the table. */
enum { WIDE = MAX_LANES / LANES };

/* Entries wait here until there are enough for a batch. */
typedef struct {
    vvec3 directions[BATCH];
    int count;
    vfloat *next;
} Pending;

static void flush(Pending *pending, const Cloud *cloud) {
    vfloat heights[BATCH];
    heights_at(heights, cloud, pending->directions, pending->count);
    for (int i = 0; i < pending->count; i++, pending->next += WIDE) *pending->next = heights[i];
    pending->count = 0;
}

SIMD void add_slices(Pending *pending, const Cloud *cloud, const Column *column, vvec3 direction,
                     vvec3 push) {
    for (int slice = 0; slice < column->slices; slice++) {
        const float pull = column->first_pull + column->pull_step * (float)slice;
        pending->directions[pending->count++] = v3_mix(direction, push, vsplat(pull));
        if (pending->count == BATCH) flush(pending, cloud);
    }
}

/* The only part of the march that reads the maps. The push depends on direction alone, so a column
 * reads it once for all its slices. */
SIMD void tabulate(vfloat *table, const SpokePlan *plan, const Cloud *cloud, const Moment *moment,
                   vvec3 outward) {
    const vvec3 back = v3_splat(moment->back);
    Pending pending = {.next = table};
    for (int first = 0; first < plan->column_count; first += BATCH) {
        const Column *columns = plan->columns + first;
        const int count = min_int(BATCH, plan->column_count - first);
        vvec3 directions[BATCH], pushes[BATCH];
        for (int i = 0; i < count; i++) {
            directions[i] = v3_along(v3_scale(outward, vsplat(columns[i].radial)), back,
                                     vsplat(columns[i].axial));
        }
        pushes_at(pushes, cloud, moment->scroll, directions, count);
        for (int i = 0; i < count; i++)
            add_slices(&pending, cloud, &columns[i], directions[i], pushes[i]);
    }
    flush(&pending, cloud);
    *pending.next = vsplat(0); /* a last column of one slice reads this, with no weight */
}

void KERNEL(tabulate_fan)(float *table, const SpokePlan *plan, const Cloud *cloud,
                          const Moment *moment, const Fan *fan) {
    for (int i = 0; i < MAX_LANES; i += LANES) {
        tabulate((vfloat *)(table + i), plan, cloud, moment,
                 spoke_outward(moment, fan->cosines + i, fan->sines + i));
    }
}

SIMD vfloat read_table(const vfloat *table, const Tap *tap) {
    const vfloat *before = table + (ptrdiff_t)tap->entries[0] * WIDE,
                 *after = table + (ptrdiff_t)tap->entries[1] * WIDE;
    return (before[0] * tap->weights[0][0] + before[WIDE] * tap->weights[0][1]) +
           (after[0] * tap->weights[1][0] + after[WIDE] * tap->weights[1][1]);
}

void KERNEL(march_fan)(uint16_t *sheet, const SpokePlan *plan, const Cloud *cloud,
                       const float *table) {
    const Tap *tap = plan->taps;
    for (int ring = 0; ring <= plan->grid.rings; ring++, sheet += plan->row_words) {
        vfloat sums[WIDE] = {0};
        for (int step = 0; step < cloud->steps; step++, tap++) {
            for (int i = 0; i < WIDE; i++)
                sums[i] += step_fill(cloud, step, read_table((const vfloat *)table + i, tap));
        }
        for (ptrdiff_t i = 0; i < WIDE; i++)
            vstore_unorm16(sheet + i * LANES, sums[i] / (float)cloud->steps);
    }
}

void KERNEL(read_sheet)(float *restrict volume, const uint16_t *sheet, const SpokePlan *plan,
                        const Hits *hits, Samples samples) {
    const Grid grid = plan->grid;
    Cell cells[SPAN / LANES];
    for (int i = 0; i < samples.count; i += LANES) {
        const vfloat turns = vatan2_turns(vsplat(samples.y), samples_x(samples, i)) + 0.5F;
        const vfloat ring = RING_OF(vload(hits->sin_incidence + i), vload(hits->cos_incidence + i));
        const vfloat row = (ring - (float)grid.core) * plan->rings_per_unit;
        find_cell(&cells[i / LANES], turns * (float)grid.spokes, vclamp(row, 0, (float)grid.rings),
                  1, plan->row_words);
    }
    for (int i = 0; i < samples.count; i += LANES) {
        vstore(volume + i,
               blend_words(sheet, plan->row_words, &cells[i / LANES]) * (1.0F / UINT16_MAX));
    }
}

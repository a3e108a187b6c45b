#include "render/march/spokes.h"

#include "render/march/grid_simd.h"
#include "render/march/inner_light_simd.h"

/* Entries wait here until there are enough for a batch. */
typedef struct {
    vvec3 directions[BATCH];
    int count;
    vfloat *next;
} Pending;

static void flush(Pending *pending, const Cloud *cloud) {
    vfloat heights[BATCH];
    heights_at(heights, cloud, pending->directions, pending->count, FAR_APART);
    for (int i = 0; i < pending->count; i++, pending->next += WIDE) *pending->next = heights[i];
    pending->count = 0;
}

SIMD void add_slices(Pending *pending, const Cloud *cloud, const Column *column, vvec3 direction,
                     vvec3 push) {
    for (int slice = 0; slice < column->slices; slice++) {
        const float sink = column->first_sink + column->sink_step * (float)slice;
        pending->directions[pending->count++] =
            v3_mix(direction, push, vsplat(pull_of(cloud, sink)));
        if (pending->count == BATCH) flush(pending, cloud);
    }
}

/* The only part of the march that reads the maps. The push depends on direction alone, so a column
 * reads it once for all its slices. */
SIMD void tabulate(vfloat *table, const SpokePlan *plan, const Cloud *cloud, const Moment *moment,
                   const SpokePlane *plane) {
    Pending pending = {.next = table};
    for (int first = 0; first < plan->column_count; first += BATCH) {
        const Column *columns = plan->columns + first;
        const int count = min_int(BATCH, plan->column_count - first);
        vvec3 directions[BATCH], pushes[BATCH];
        for (int i = 0; i < count; i++) {
            directions[i] = in_plane(plane, vsplat(columns[i].radial), vsplat(columns[i].axial));
        }
        pushes_at(pushes, cloud, &moment->scroll, directions, count, FAR_APART);
        for (int i = 0; i < count; i++)
            add_slices(&pending, cloud, &columns[i], directions[i], pushes[i]);
    }
    flush(&pending, cloud);
    *pending.next = vsplat(0); /* a last column of one slice reads this, with no weight */
}

static void tabulate_light(vfloat *entry, const uint16_t *levels, const SpokePlane *plane) {
    for (int column = 0; column <= LIGHT_ROWS; column++) {
        for (int row = -LIGHT_ROWS; row <= LIGHT_ROWS; row++, entry += WIDE)
            *entry = inner_light_at(levels, in_plane(plane, vsplat((float)column / LIGHT_ROWS),
                                                     vsplat((float)row / LIGHT_ROWS)));
    }
}

void KERNEL(tabulate_fan)(float *table, const SpokePlan *plan, const Cloud *cloud,
                          const Moment *moment, const Fan *fan) {
    for (int i = 0; i < MAX_LANES; i += LANES) {
        const SpokePlane plane = spoke_plane(moment, fan->cosines + i, fan->sines + i);
        vfloat *entries = (vfloat *)(table + i);
        tabulate(entries, plan, cloud, moment, &plane);
        if (cloud->light.is_on)
            tabulate_light(entries + (ptrdiff_t)(plan->entry_count + 1) * WIDE, cloud->light.levels,
                           &plane);
    }
}

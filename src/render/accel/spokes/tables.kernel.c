/* Fills a fan's table with the displaced height, and with the inner light if there is one. This
 * is the only part of the spoke march that reads the cloud's maps. */
#include "render/accel/spokes/plan.h"

#include "render/accel/spokes/grid_simd.h"
#include "render/interior/cloud/inner_light_simd.h"

/* Reads the height in each direction into one entry each, at the spokes from `lane` on. */
__attribute__((noinline)) static void fill_entries(TableEntry *restrict entries, int lane,
                                                   const CloudField *field, const vvec3 *directions,
                                                   int count) {
    vfloat heights[BATCH];
    height_codes_at(heights, field, directions, count, FAR_APART);
    for (int i = 0; i < count; i++)
        vstore_words(entries[i].spokes + lane, vtruncate(heights[i] + 0.5F));
}

/* Fills `count` columns. The displacement's offset depends on direction alone, so a column reads
 * it once for all of its slices. */
SIMD void tabulate(TableEntry *table, int lane, const SpokePlan *plan, const CloudField *field,
                   const SpokePlane *plane, const Column *columns, int count) {
    vvec3 directions[BATCH], offsets[BATCH], displaced[BATCH];
    for (int i = 0; i < count; i++)
        directions[i] = in_plane(plane, vsplat(columns[i].radial), vsplat(columns[i].axial));
    offsets_at(offsets, &plan->cloud, field, directions, count, FAR_APART);

    int entry = columns->first_entry, waiting = 0;
    for (int i = 0; i < count; i++) {
        const vvec3 direction = directions[i], towards = v3_subtract(offsets[i], direction);
        for (const int end = entry + columns[i].slices; entry < end;) {
            displaced[waiting++] = v3_along(direction, towards, vsplat(plan->pulls[entry++]));
            if (waiting < BATCH) continue;
            fill_entries(table + entry - BATCH, lane, field, displaced, BATCH);
            waiting = 0;
        }
    }
    fill_entries(table + entry - waiting, lane, field, displaced, waiting);
}

static void tabulate_light(TableEntry *entry, int lane, const uint16_t *levels,
                           const SpokePlane *plane) {
    for (int column = 0; column <= LIGHT_ROWS; column++) {
        for (int row = -LIGHT_ROWS; row <= LIGHT_ROWS; row++)
            vstore_unorm16(
                entry++->spokes + lane,
                inner_light_at(levels, in_plane(plane, vsplat((float)column / LIGHT_ROWS),
                                                vsplat((float)row / LIGHT_ROWS))));
    }
}

void KERNEL(tabulate_fan)(TableEntry *table, const SpokePlan *plan, const CloudField *field,
                          const Rotation *axes, const Fan *fan) {
    SpokePlane planes[FAN_VECTORS];
    for (ptrdiff_t k = 0; k < FAN_VECTORS; k++)
        planes[k] = spoke_plane(axes, fan->cosines + k * LANES, fan->sines + k * LANES);
    for (int first = 0; first < plan->column_count; first += BATCH) {
        for (int k = 0; k < FAN_VECTORS; k++)
            tabulate(table, k * LANES, plan, field, &planes[k], plan->columns + first,
                     min_int(BATCH, plan->column_count - first));
    }
    table[plan->entry_count] =
        (TableEntry){0}; /* read with no weight, if the last column has one slice */
    for (int k = 0; field->light && k < FAN_VECTORS; k++)
        tabulate_light(table + plan->entry_count + 1, k * LANES, field->light, &planes[k]);
}

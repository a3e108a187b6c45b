/* Fills a fan's table with the displaced height, and with the inner light if there is one. This
 * is the only part of the spoke march that reads the cloud's maps. */
#include "render/accel/spokes/plan.h"

#include "render/accel/spokes/table_simd.h"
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

/* The mean of the two entries that lie `apart` from one. */
SIMD vwords mean_round(const TableEntry *entry, int apart, int lane) {
    return mean_of(words_of(entry - apart, lane), words_of(entry + apart, lane));
}

SIMD void store_words(TableEntry *entry, int lane, vwords words) {
    memcpy(entry->spokes + lane, &words, sizeof words);
}

/* A column's first and last slices lack a neighbour, and borrow the next one's second difference.
 */
SIMD void sharpen_column(TableEntry *restrict table, const TableEntry *restrict samples,
                         const SpokePlan *plan, Column column, int lane) {
    const int first = column.first_entry, last = first + column.slices - 1;
    for (int entry = first; entry <= last; entry++) {
        vwords heights = words_of(&samples[entry], lane);
        heights =
            sharpened(heights, heights, blend_entries(samples, lane, &plan->neighbours[entry]));
        if (column.slices > 2) {
            const TableEntry *middle = &samples[clamp_int(entry, first + 1, last - 1)];
            heights = sharpened(heights, words_of(middle, lane), mean_round(middle, 1, lane));
        }
        store_words(&table[entry], lane, heights);
    }
}

static void tabulate_light(TableEntry *entry, int lane, int cells, const Voxels *levels,
                           const SpokePlane *plane) {
    for (int column = -1; column <= cells + 1; column++) {
        for (int row = -cells - 1; row <= cells + 1; row++)
            vstore_unorm16(
                entry++->spokes + lane,
                inner_light_at(levels, in_plane(plane, vsplat((float)column / (float)cells),
                                                vsplat((float)row / (float)cells))));
    }
}

static void sharpen_light(TableEntry *restrict table, const TableEntry *restrict samples, int lane,
                          int cells) {
    const int column = light_column(cells);
    for (int i = column; i < light_entries(cells) - column; i++) {
        const vwords own = words_of(samples + i, lane),
                     across = sharpened(own, own, mean_round(samples + i, column, lane));
        store_words(table + i, lane, sharpened(across, own, mean_round(samples + i, 1, lane)));
    }
}

void KERNEL(tabulate_fan)(TableEntry *table, TableEntry *samples, const SpokePlan *plan,
                          const CloudField *field, const Rotation *axes, const Fan *fan) {
    SpokePlane planes[FAN_VECTORS];
    for (ptrdiff_t k = 0; k < FAN_VECTORS; k++)
        planes[k] = spoke_plane(axes, fan->cosines + k * LANES, fan->sines + k * LANES);
    for (int first = 0; first < plan->column_count; first += BATCH) {
        for (int k = 0; k < FAN_VECTORS; k++)
            tabulate(samples, k * LANES, plan, field, &planes[k], plan->columns + first,
                     min_int(BATCH, plan->column_count - first));
    }
    /* These are read with no weight, if the last column has one slice. */
    table[plan->entry_count] = samples[plan->entry_count] = (TableEntry){0};
    for (int i = 0; i < plan->column_count; i++) {
        for (int lane = 0; lane < MAX_LANES; lane += WORD_LANES)
            sharpen_column(table, samples, plan, plan->columns[i], lane);
    }
    if (!field->light) return;
    const int first = plan->entry_count + 1, cells = plan->grid.light_cells;
    for (int k = 0; k < FAN_VECTORS; k++)
        tabulate_light(samples + first, k * LANES, cells, field->light, &planes[k]);
    for (int lane = 0; lane < MAX_LANES; lane += WORD_LANES)
        sharpen_light(table + first, samples + first, lane, cells);
}

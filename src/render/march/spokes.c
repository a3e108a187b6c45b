#include "render/march/spokes.h"

#include "base/memory.h"
#include "base/tasks.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint16_t *sheet;
    const SpokePlan *plan;
    const Cloud *cloud;
    const Moment *moment;
    Isa isa;
    Stopwatch *stopwatches;
} March;

/* Spoke 0 points left, where atan2 starts. */
static void tabulate(float *table, const March *march, int first) {
    double turns[MAX_LANES];
    for (int i = 0; i < MAX_LANES; i++)
        turns[i] = (double)(first + i) / march->plan->grid.spokes - 0.5;
    const Fan fan = fan_of(turns);
    KERNEL_FOR(march->isa, tabulate_fan)(table, march->plan, march->cloud, march->moment, &fan);
    stopwatch_lap(march->stopwatches, STAGE_TABLES);
}

static void march_through(const float *table, const float *opposite, const March *march,
                          int first) {
    KERNEL_FOR(march->isa, march_fan)
    (march->sheet + first, march->plan, march->cloud, table, opposite);
    stopwatch_lap(march->stopwatches, STAGE_MARCH);
}

/* Rays in glass cross the axis, so two opposite fans share their tables. */
static bool march_fans(const March *march, int first) {
    const bool are_paired = march->cloud->style == STYLE_GLASS;
    const size_t floats = (size_t)(march->plan->entry_count + 1 + LIGHT_ENTRIES) * MAX_LANES;
    float *table = allocate(floats * (are_paired ? 2 : 1), sizeof *table);
    if (!table) return false;
    stopwatch_start(march->stopwatches);
    tabulate(table, march, first);
    if (are_paired) {
        tabulate(table + floats, march, first + march->plan->grid.spokes / 2);
        march_through(table + floats, table, march, first + march->plan->grid.spokes / 2);
    }
    march_through(table, are_paired ? table + floats : table, march, first);
    free(table);
    return true;
}

/* A read at the very last spoke or ring still fetches the one after it. */
static void fill_margins(uint16_t *row, const SpokePlan *plan) {
    for (int ring = 0; ring <= plan->grid.rings; ring++, row += plan->row_words)
        memcpy(row + plan->grid.spokes, row, 2 * sizeof *row);
    memcpy(row, row - plan->row_words, (size_t)plan->row_words * sizeof *row);
}

bool march_spokes(uint16_t *sheet, const SpokePlan *plan, const Cloud *cloud, const Moment *moment,
                  Isa isa, Stopwatch *stopwatches) {
    const March march = {sheet, plan, cloud, moment, isa, stopwatches};
    const int end = plan->grid.spokes / (cloud->style == STYLE_GLASS ? 2 : 1);
    atomic_bool failed = false;
    PARALLEL
    for (int first = 0; first < end; first += MAX_LANES) {
        if (!march_fans(&march, first)) failed = true;
    }
    for (int plane = 0; plane < plane_count(cloud); plane++)
        fill_margins(sheet + (size_t)plane * plane_words(plan), plan);
    return !failed;
}

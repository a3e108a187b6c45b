#include "render/spokes.h"

#include "base/tasks.h"

#include <string.h>

/* Spoke 0 points left, where atan2 starts. */
static Fan fan_from(int first, int spokes) {
    Fan fan;
    for (int i = 0; i < MAX_LANES; i++) {
        const double azimuth = 2 * PI * (first + i) / spokes - PI;
        fan.cosines[i] = (float)cos(azimuth);
        fan.sines[i] = (float)sin(azimuth);
    }
    return fan;
}

/* A read at the very last spoke or ring still fetches the one after it. */
static void fill_margins(uint16_t *sheet, const SpokePlan *plan) {
    uint16_t *row = sheet;
    for (int ring = 0; ring <= plan->grid.rings; ring++, row += plan->row_words) {
        memcpy(row + plan->grid.spokes, row, 2 * sizeof *row);
    }
    memcpy(row, row - plan->row_words, (size_t)plan->row_words * sizeof *row);
}

void spokes_march(uint16_t *sheet, const SpokePlan *plan, const Cloud *cloud, const Moment *moment,
                  float *tables, Isa isa) {
    PARALLEL
    for (int first = 0; first < plan->grid.spokes; first += MAX_LANES) {
        const Fan fan = fan_from(first, plan->grid.spokes);
        float *table = tables + (size_t)omp_get_thread_num() * table_floats(plan);
        KERNEL_FOR(isa, march_fan)(sheet + first, plan, cloud, moment, &fan, table);
    }
    fill_margins(sheet, plan);
}

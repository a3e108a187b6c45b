/* Where each step of each ring falls in a spoke's table. */
#pragma once

#include "render/accel/spokes/spokes.h"

/* The table's entries at one angle: slices over just the sinks that steps need there. */
typedef struct {
    float radial, axial; /* its direction */
    float first_sink, sink_step;
    int first_entry, slices;
} Column;

/* One step of one ring: a blend of two neighbouring entries in each of two columns. */
typedef struct {
    int words[2];           /* at which each pair starts */
    uint16_t weights[2][2]; /* in 65536ths */
} Tap;

/* The rest of a step. Plain mist needs only the first ring's. */
typedef struct {
    float radial, axial;
    float cutoff, log2_transmittance;
    uint16_t cutoff_code; /* as a table has it, rounded down */
    bool is_opposite;     /* on the opposite spoke, as a negative radius is */
    bool is_below_all;    /* so that even a height of 0 is in cloud */
    float throughput;     /* the most, in any channel, that starts along its chord */
    Color color;
    Tap light;
} PlannedStep;

/* The inner light follows the heights in a table, as a square grid over the spoke's half plane. */
enum {
    LIGHT_ROWS = 24,
    LIGHT_COLUMN = 2 * LIGHT_ROWS + 1,
    LIGHT_ENTRIES = (LIGHT_ROWS + 1) * LIGHT_COLUMN
};

/* A march fetches entries this far ahead, so as many blank steps and taps follow the last. */
enum { TAPS_AHEAD = 12 };

struct SpokePlan {
    Grid grid;
    Cloud cloud;
    float rings_per_unit, height_unit;
    Column *columns;
    int column_count, entry_count;
    float *pulls; /* of each entry */
    Tap *taps;    /* ring by ring, as are the steps */
    PlannedStep *steps;
    int row_words; /* of a polar image */
};

const SpokePlan *acquire_plan(Lease *lease, Grid grid, const Cloud *cloud, Cone cone,
                              float height_unit);

static inline size_t plane_words(const SpokePlan *plan) {
    return (size_t)plan->row_words * (size_t)(plan->grid.rings + 2);
}

/* Fills in the steps, but for their light and codes, of the first `count` of some rings. */
DECLARE_KERNEL(plan_steps, PlannedStep *steps, const Cloud *cloud, const RingRays *rays, int count);

/* A table's heights are in the units of their map, and its light spans 16 bits too. */
typedef struct {
    uint16_t spokes[MAX_LANES];
} Entry;

DECLARE_KERNEL(tabulate_fan, Entry *table, const SpokePlan *plan, const CloudField *field,
               const Rotation *axes, const Fan *fan);

/* Fills a fan's words in each row of a polar image. Only refracted rays read the table of the
 * opposite fan. */
DECLARE_KERNEL(march_fan, uint16_t *words, const SpokePlan *plan, const Entry *table,
               const Entry *opposite);

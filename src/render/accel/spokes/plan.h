/* The plan of a spoke march: where each step of each ring falls in a spoke's table of heights.
 * That is the same on every spoke, and in every frame that has the same grid and camera
 * distance. grid.h defines the coordinates. */
#pragma once

#include "render/accel/spokes/spokes.h"

/* The table's entries at one angle. Its slices cover only the insets that are needed there. The
 * first column and the last are read only to sharpen the others (see SHARPENING). */
typedef struct {
    float radial, axial; /* the unit vector at that angle */
    float first_inset, inset_step;
    int first_entry, slices;
} Column;

/* One step's bilinear read of the table: two neighbouring entries in each of two columns. */
typedef struct {
    int words[2];           /* the offset of each pair of entries, in 16-bit words */
    uint16_t weights[2][2]; /* in 65536ths */
} Tap;

/* All else that is known of a step before the heights are. Plain mist reads only the first
 * ring's. */
typedef struct {
    float radial, axial;
    float cutoff, log2_transmittance;
    uint16_t cutoff_code; /* the cutoff in the table's units, rounded down */
    bool is_opposite;     /* `radial` is negative, so the step reads the opposite spoke */
    bool is_below_all;    /* the cutoff is negative, so even a height of 0 is in cloud */
    float throughput;     /* at the start of the step's chord, in the strongest channel */
    Color color;
    Tap light;
} PlannedStep;

/* After its heights, a table holds the inner light, on a square grid over the spoke's half plane.
 * The grid has a border of one cell, to sharpen the rest by. These count the entries in one of its
 * columns, and in all of it. */
static inline int light_column(int light_cells) { return 2 * light_cells + 3; }

static inline int light_entries(int light_cells) {
    return light_cells > 0 ? (light_cells + 3) * light_column(light_cells) : 0;
}

/* A march prefetches entries this many steps ahead, so as many blank steps and taps follow the
 * last. */
enum { TAPS_AHEAD = 12 };

struct SpokePlan {
    Grid grid;
    Cloud cloud;
    float rings_per_unit, crowding, height_unit;
    Column *columns;
    int column_count, entry_count;
    float *pulls;    /* pull_of() each entry */
    Tap *neighbours; /* of each entry: the mean of the columns on either side, at its inset */
    Tap *taps;       /* all of one ring's and then the next's, like `steps` */
    PlannedStep *steps;
    int texel_words, row_words; /* of a polar image */
};

const SpokePlan *acquire_plan(Lease *lease, Grid grid, const Cloud *cloud, Cone cone,
                              float height_unit);

static inline int polar_map_count(const SpokePlan *plan) {
    return divide_up(plane_count(&plan->cloud), plan->texel_words);
}

static inline size_t polar_map_words(const SpokePlan *plan) {
    return (size_t)plan->row_words * (size_t)(plan->grid.rings + 2);
}

/* Fills in every step of the first `count` of the rays. plan.c adds `cutoff_code`, the flags and
 * `light`. */
DECLARE_KERNEL(plan_steps, PlannedStep *steps, const Cloud *cloud, const RingRays *rays, int count);

/* One place in the table, for each spoke of a fan: a height in the height map's own units, or a
 * level of the inner light in 65535ths. */
typedef struct {
    uint16_t spokes[MAX_LANES];
} TableEntry;

/* `samples` gets the entries before they are sharpened. It is as large as the table. */
DECLARE_KERNEL(tabulate_fan, TableEntry *table, TableEntry *samples, const SpokePlan *plan,
               const CloudField *field, const Rotation *axes, const Fan *fan);

/* Marches every ring of one fan, and writes that fan's texels in each row of a polar image.
 * Refracted rays also read the table of the `opposite` fan, and that fan is then marched too. */
DECLARE_KERNEL(march_fans, uint16_t *words, const SpokePlan *plan, const TableEntry *table,
               const TableEntry *opposite);

/* Sharpens each ring of one of a polar image's maps along its spokes, and fills the margins. */
DECLARE_KERNEL(finish_polar_map, uint16_t *words, const SpokePlan *plan);

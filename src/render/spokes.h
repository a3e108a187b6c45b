/* The spoke march. Step i of a ring is at the same angle and pull on every spoke, so those places
 * are planned once. A frame then tabulates the displaced height over each spoke's plane and marches
 * the rings through the table, with neighbouring spokes in the lanes: no gathers, no trigonometry.
 */
#pragma once

#include "render/grid.h"

/* The table's entries at one angle: slices over just the pulls that steps need there. */
typedef struct {
    float radial, axial; /* its direction */
    float first_pull, pull_step;
    int first_entry, slices;
} Column;

/* One step of one ring: a blend of two neighbouring entries in each of two columns. */
typedef struct {
    int entries[2];
    float weights[2][2];
} Tap;

typedef struct {
    Grid grid;
    float rings_per_unit;
    float core_sine; /* of the incidence at the core's edge */
    Column *columns;
    int column_count, entry_count;
    Tap *taps;     /* ring by ring */
    int row_words; /* of the sheet */
} SpokePlan;

/* Free the plan even after a failure. */
marbler_status spoke_plan_create(SpokePlan *plan, Grid grid, const Cloud *cloud, const Lens *lens,
                                 marbler_error *error);
void spoke_plan_free(SpokePlan *plan);

/* A sheet holds V in 16 bits, with a row for each ring and a word for each spoke. */
static inline size_t sheet_words(const SpokePlan *plan) {
    return (size_t)plan->row_words * (size_t)(plan->grid.rings + 2);
}

/* The floats of working room that a thread needs. */
static inline size_t table_floats(const SpokePlan *plan) {
    return (size_t)(plan->entry_count + 1) * MAX_LANES;
}

/* MAX_LANES neighbouring spokes: their azimuths from the camera's right towards its up. */
typedef struct {
    float cosines[MAX_LANES], sines[MAX_LANES];
} Fan;

/* Spoke 0 points left, where atan2 starts. */
Fan fan_from(int first, int spokes);

/* A table has MAX_LANES heights in each entry. */
DECLARE_KERNEL(tabulate_fan, float *table, const SpokePlan *plan, const Cloud *cloud,
               const Moment *moment, const Fan *fan);

/* Fills a fan's words in each row of the sheet, starting at `sheet`. */
DECLARE_KERNEL(march_fan, uint16_t *sheet, const SpokePlan *plan, const Cloud *cloud,
               const float *table);

/* A read at the very last spoke or ring still fetches the one after it. */
void sheet_fill_margins(uint16_t *sheet, const SpokePlan *plan);

/* Interpolates V for each sample. */
DECLARE_KERNEL(read_sheet, float *volume, const uint16_t *sheet, const SpokePlan *plan,
               const Hits *hits, Samples samples);

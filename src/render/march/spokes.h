/* The spoke march. Step i of a ring is at the same angle and sink on every spoke, so those places
 * are planned once. A frame then tabulates the displaced height over each spoke's plane and marches
 * the rings through the table, with neighbouring spokes in the lanes: no gathers,
 * no trigonometry. */
#pragma once

#include "render/march/grid.h"
#include "render/stopwatch.h"

/* The table's entries at one angle: slices over just the sinks that steps need there. */
typedef struct {
    float radial, axial; /* its direction */
    float first_sink, sink_step;
    int first_entry, slices;
} Column;

/* One step of one ring: a blend of two neighbouring entries in each of two columns. */
typedef struct {
    int entries[2];
    float weights[2][2];
} Tap;

/* The rest of a step, which plain mist does without. */
typedef struct {
    float radial, axial; /* a negative radius is on the opposite spoke */
    float cutoff, bits;
    Color color;
    Tap light;
} StepNote;

/* The inner light follows the heights in a table, as a square grid over the spoke's half plane. */
enum {
    LIGHT_ROWS = 24,
    LIGHT_COLUMN = 2 * LIGHT_ROWS + 1,
    LIGHT_ENTRIES = (LIGHT_ROWS + 1) * LIGHT_COLUMN
};

typedef struct {
    Grid grid;
    float rings_per_unit;
    float core_sine; /* of the incidence at the core's edge */
    Column *columns;
    int column_count, entry_count;
    Tap *taps; /* ring by ring, as are the notes */
    StepNote *notes;
    int row_words; /* of the sheet */
} SpokePlan;

/* Free the plan even after a failure. */
marbler_status spoke_plan_create(SpokePlan *plan, Grid grid, const Cloud *cloud, const Lens *lens,
                                 Isa isa, marbler_error *error);
void spoke_plan_free(SpokePlan *plan);

/* Fills in the notes, but for their light, of the first `count` of some rings. */
DECLARE_KERNEL(note_steps, StepNote *notes, const Cloud *cloud, const RingRays *rays, int count);

/* A sheet holds each plane in 16 bits, with a row for each ring and a word for each spoke. */
static inline size_t plane_words(const SpokePlan *plan) {
    return (size_t)plan->row_words * (size_t)(plan->grid.rings + 2);
}

/* Marches a whole sheet. False if memory runs out. */
bool march_spokes(uint16_t *sheet, const SpokePlan *plan, const Cloud *cloud, const Moment *moment,
                  Isa isa, Stopwatch *stopwatches);

/* A table has a value for each of a fan's spokes in each entry. */
DECLARE_KERNEL(tabulate_fan, float *table, const SpokePlan *plan, const Cloud *cloud,
               const Moment *moment, const Fan *fan);

/* Fills a fan's words in each row of the sheet, starting at `sheet`. Only glass reads the table of
 * the opposite fan. */
DECLARE_KERNEL(march_fan, uint16_t *sheet, const SpokePlan *plan, const Cloud *cloud,
               const float *table, const float *opposite);

/* Interpolates each sample's planes. */
DECLARE_KERNEL(read_sheet, Volume *volume, int planes, const uint16_t *sheet, const SpokePlan *plan,
               const Hits *hits, Samples samples);

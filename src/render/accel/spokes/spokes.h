/* The spoke march. Step i of a ring is at the same angle and sink on every spoke, so those places
 * are planned once. A frame then tabulates the displaced height over each spoke's plane and marches
 * the rings through the table, with neighbouring spokes in the lanes: no gathers,
 * no trigonometry. */
#pragma once

#include "render/accel/spokes/grid.h"

/* How near the spokes must keep to the direct march, and what they must beat. */
typedef struct {
    double tolerance; /* a mean square error; 0 allows no spokes, and infinity a sketch */
    double gain;      /* from the cloud's light to the picture's; 0 if V itself is the picture */
    double rays;      /* how many the direct march would take */
} Accuracy;

/* It has no spokes if the direct march costs less. `axis` points at the eye, in the marble's axes.
 * The choice depends on these alone: never on the machine, on timing or on other frames. */
Grid acquire_grid(Lease *lease, const Cloud *cloud, const CloudField *field, Cone cone, Vec3 axis,
                  Accuracy accuracy);

typedef struct SpokePlan SpokePlan;

/* What the march finds: each plane in 16 bits, with a row for each ring and a word for
 * each spoke. */
typedef struct PolarImage {
    uint16_t *words;
    const SpokePlan *plan;
    Grid grid;
} PolarImage;

/* NULL if the grid has no spokes. `axes` are the eye's, in the marble's. */
const PolarImage *acquire_polar_image(Lease *lease, const Cloud *cloud, const CloudField *field,
                                      Cone cone, Rotation axes, Grid grid);

/* Interpolates the planes of that eye's hits. */
DECLARE_KERNEL(read_polar_image, CloudIntegral *integral, const PolarImage *image,
               const MarbleHits *hits);

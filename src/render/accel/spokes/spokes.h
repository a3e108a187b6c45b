/* The spoke march: a quick way to march a camera's rays through the cloud, by the sphere's
 * symmetry. grid.h defines spokes, rings, angles and insets, and docs/how-it-works.md has a
 * figure.
 *
 * Step i of a ring is at the same angle and inset on every spoke, so those places are planned
 * once (plan.h). A frame then tabulates the displaced height over each spoke's plane, and
 * marches the rings through that table. Neighbouring spokes are in the lanes, so the march needs
 * no gathers and no trigonometry. The result is a polar image, which pixels interpolate. */
#pragma once

#include "render/accel/spokes/grid.h"

/* How close the spoke march must come to the direct march, and how much work it would replace. */
typedef struct {
    double tolerance; /* a mean square error; 0 forbids spokes */
    double gain;      /* scales the cloud's light to the picture's; 0 if the picture shows V */
    double veil;      /* the light that the surface reflects, which hides errors in the dark */
    double behind;    /* the light that shows through glass where there is no cloud */
    double rays;      /* how many rays the direct march would take */
    int tonemap;      /* film.tonemap */
} Accuracy;

/* Chooses a grid, which has no spokes if the direct march costs less. `axis` points at the
 * camera, in the marble's axes. The choice depends on these arguments alone: never on the
 * machine, on timing or on other frames. */
Grid acquire_grid(Lease *lease, const CloudVolume *volume, Cone cone, Vec3 axis, Accuracy accuracy);

typedef struct SpokePlan SpokePlan;

/* The result of the spoke march: maps with a row for each ring and a column for each spoke. A
 * texel holds the cloud's one plane (see cloud.h) or else four of them, so that one read finds all
 * four. Glass has more planes, and so a second map after the first. */
typedef struct PolarImage {
    uint16_t *words;
    const SpokePlan *plan;
    Grid grid;
    Rotation axes; /* the camera's, in the marble's axes */
} PolarImage;

/* Returns NULL if the grid has no spokes. `axes` are the camera's, in the marble's axes. */
const PolarImage *acquire_polar_image(Lease *lease, const Cloud *cloud, const CloudField *field,
                                      Cone cone, Rotation axes, Grid grid);

/* Interpolates the image's planes at each hit. The hits' rays must come from the image's own
 * camera. `axes` are that camera's, in the world's axes. */
DECLARE_KERNEL(read_polar_image, CloudIntegral *integral, const PolarImage *image,
               const Rotation *axes, const MarbleHits *hits);

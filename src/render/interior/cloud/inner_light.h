/* The inner light, which spreads from lamps through a cube of cells round the marble, with the
 * cloud as the absorber. Its level L solves the eikonal equation |grad L| = absorption, by fast
 * sweeping. See "Light on grids" in docs/how-it-works.md. */
#pragma once

#include "render/interior/cloud/cloud.h"

/* LIGHT_SIDE is the number of cells along each axis. The marble's surface passes through the
 * centres of the second cell and the last but one. */
enum {
    LIGHT_SIDE = 48,
    LAYER_CELLS = LIGHT_SIDE * LIGHT_SIDE,
    LIGHT_CELLS = LAYER_CELLS * LIGHT_SIDE
};
#define LIGHT_MIDDLE ((LIGHT_SIDE - 1) / 2.0F)
#define CELLS_A_RADIUS (LIGHT_MIDDLE - 1)

/* Returns the levels, from 0 to 1. */
const Voxels *acquire_inner_light(Lease *lease, const CloudVolume *volume);

/* How much of each cell of one layer is in cloud. */
DECLARE_KERNEL(fill_layer, float *fills, const Cloud *cloud, const CloudField *field, int z);

/* Spreads the light. `levels` start as the sources, and are raised until none falls by more than
 * a cell's absorption across that cell. The cells on the cube's faces do not change. */
DECLARE_KERNEL(sweep_light, float *levels, const float *absorption);

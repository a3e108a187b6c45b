/* Light that spreads through a cube of cells round the marble, with the cloud as the absorber. */
#pragma once

#include "render/interior/cloud/cloud.h"

/* Cells along each axis. The sphere touches the second and the last but one. */
enum {
    LIGHT_SIDE = 48,
    LAYER_CELLS = LIGHT_SIDE * LIGHT_SIDE,
    LIGHT_CELLS = LAYER_CELLS * LIGHT_SIDE
};
#define LIGHT_MIDDLE ((LIGHT_SIDE - 1) / 2.0F)
#define CELLS_A_RADIUS (LIGHT_MIDDLE - 1)

/* LIGHT_CELLS levels, x fastest. `key` points at the key light, in the marble's axes. */
const uint16_t *acquire_inner_light(Lease *lease, const MarbleParams *marble, const Cloud *cloud,
                                    const CloudField *field, Vec3 key);

/* How much of each cell of one layer is in cloud. */
DECLARE_KERNEL(fill_layer, float *fills, const Cloud *cloud, const CloudField *field, int z);

/* Raises the levels, which start as the sources, until none falls by more than a cell's absorption
 * across that cell. The cube's faces stay as they are. */
DECLARE_KERNEL(sweep_light, float *levels, const float *absorption);

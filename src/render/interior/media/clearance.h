/* The empty space in a grid of densities, which a march can leap over. It is a distance field on
 * blocks of cells, as in "proximity clouds" (Cohen and Sheffer, 1994). */
#pragma once

#include "image/voxels.h"
#include "render/assets/cache.h"

enum { CLEARANCE_BLOCK = 4 }; /* cells along each side of a block */

/* One word for each block: 0 if it holds smoke, and otherwise the number of blocks to the nearest
 * that does, along the axis on which that is furthest. */
const Voxels *acquire_clearance(Lease *lease, const Voxels *densities);

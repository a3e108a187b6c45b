/* The empty space in a grid of densities, which a march can leap over. It is a distance field on
 * blocks of cells, as in "proximity clouds" (Cohen and Sheffer, 1994), but with one field for each
 * octant of directions (Es and Isler, 2007). So a ray that has left the smoke behind leaps at once.
 */
#pragma once

#include "image/voxels.h"
#include "render/assets/cache.h"

enum { CLEARANCE_BLOCK = 4 }; /* cells along each side of a block */
enum { OCTANTS = 8 };

/* One word for each block and octant: the side, in blocks, of the largest empty cube that has the
 * block at its corner and reaches into the octant. A block is empty if no trilinear read in it
 * finds smoke. All beyond the grid is empty too, so a cube that meets no smoke is larger than any
 * grid.
 *
 * An octant has bit 0, 1 or 2 set if it heads up x, y or z. Its field is mirrored along those axes,
 * so that every ray heads for the field's origin. Each field also has a border before its first
 * blocks, and the eight lie one after another in the layers. */
const Voxels *acquire_clearance(Lease *lease, const Voxels *densities);

/* The same fields, for a caller that knows already which blocks are empty. `empty` has one word for
 * each block, which is 1 if it is. Free the fields even after a failure. */
marbler_status clearance_create(Voxels *fields, const Voxels *empty, marbler_error *error);

/* Sets all of a grid's densities to 0, but touches only the blocks that are not empty. Its sides
 * must be whole numbers of blocks. */
void clear_densities(const Voxels *densities, const Voxels *fields);

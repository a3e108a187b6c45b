/* Trilinear reads of the inner light's cube of cells. */
#pragma once

#include "image/voxels_simd.h"
#include "render/interior/cloud/inner_light.h"

/* The level at a point, from 0 to 1. A classic ray may go on past the sphere, and there it takes
 * the level of the nearest point on the sphere. */
SIMD vfloat inner_light_at(const Voxels *levels, vvec3 point) {
    const vfloat squared = v3_dot(point, point);
    if (vany(vless(vsplat(1), squared)))
        point = v3_scale(point, 1 / vsqrt(vmax(squared, vsplat(1))));
    VoxelCell cell;
    voxels_find(&cell, levels, HEIGHT_WORDS,
                v3_scale(point, vsplat(2 * CELLS_A_RADIUS / LIGHT_SIDE)));
    return voxels_read(levels, &cell);
}

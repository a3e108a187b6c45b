/* Trilinear reads of the inner light's cube of cells. */
#pragma once

#include "image/map_simd.h"
#include "render/interior/cloud/inner_light.h"

SIMD vfloat light_place(vfloat coordinate) {
    return vclamp(coordinate * CELLS_A_RADIUS + LIGHT_MIDDLE, 0, LIGHT_SIDE - 1.001F);
}

/* The level at a point, from 0 to 1. A classic ray may go on past the sphere, and there it takes
 * the level of the nearest point on the sphere. */
SIMD vfloat inner_light_at(const uint16_t *levels, vvec3 point) {
    const vfloat squared = v3_dot(point, point);
    if (vany(vless(vsplat(1), squared)))
        point = v3_scale(point, 1 / vsqrt(vmax(squared, vsplat(1))));
    const vfloat z = light_place(point.z), layer = vto_float(vtruncate(z));
    Cell cell;
    find_cell(&cell, light_place(point.x), light_place(point.y) + layer * (float)LIGHT_SIDE, 1,
              LIGHT_SIDE);
    const vfloat behind = blend_words(levels + LAYER_CELLS, LIGHT_SIDE, &cell);
    return vmix(blend_words(levels, LIGHT_SIDE, &cell), behind, z - layer) * (1.0F / UINT16_MAX);
}

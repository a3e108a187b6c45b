#pragma once

#include "image/map_simd.h"
#include "render/march/inner_light.h"

SIMD vfloat light_place(vfloat coordinate) {
    return vclamp(coordinate * CELLS_A_RADIUS + LIGHT_MIDDLE, 0, LIGHT_SIDE - 1.001F);
}

SIMD vfloat inner_light_at(const uint16_t *levels, vvec3 point) {
    const vfloat z = light_place(point.z), layer = vto_float(vtruncate(z));
    Cell cell;
    find_cell(&cell, light_place(point.x), light_place(point.y) + layer * (float)LIGHT_SIDE, 1,
              LIGHT_SIDE);
    const vfloat behind =
        blend_words(levels + (ptrdiff_t)LIGHT_SIDE * LIGHT_SIDE, LIGHT_SIDE, &cell);
    return vmix(blend_words(levels, LIGHT_SIDE, &cell), behind, z - layer) * (1.0F / UINT16_MAX);
}

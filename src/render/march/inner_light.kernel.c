#include "render/march/inner_light.h"

#include "render/march/cloud_simd.h"

enum { ROW = LIGHT_SIDE / LANES };

_Static_assert(LIGHT_SIDE % MAX_LANES == 0 && (int)ROW <= (int)BATCH,
               "a row is one batch of whole vectors");

void KERNEL(fill_layer)(float *fills, const Cloud *cloud, const Scroll *scroll, int z) {
    for (int y = 0; y < LIGHT_SIDE; y++) {
        vvec3 points[ROW];
        vfloat heights[ROW], cutoffs[ROW];
        for (int i = 0; i < ROW; i++) {
            const vvec3 cell = {vto_float(vcount_from(i * LANES)), vsplat((float)y),
                                vsplat((float)z)};
            points[i] = v3_scale(v3_subtract(cell, v3_grey(vsplat(LIGHT_MIDDLE))),
                                 vsplat(1 / CELLS_A_RADIUS));
            cutoffs[i] = cutoff_at(cloud, points[i]);
        }
        displaced_heights_at(heights, cloud, scroll, points, ROW, FAR_APART);
        for (int i = 0; i < ROW; i++, fills += LANES)
            vstore(fills, fill_of(cloud, heights[i], cutoffs[i]));
    }
}

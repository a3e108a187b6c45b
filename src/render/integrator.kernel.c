#include "render/integrator.h"

#include "render/span_simd.h"

/* All but the directions of the camera's own rays. */
void KERNEL(start_rays)(Rays *restrict rays, const View *view, int count) {
    rays->spread = 0;
    rays->size = 1;
    rays->count = count;
    for (int i = 0; i < count; i += LANES) {
        v3_store(&rays->origin, i, v3_splat(view->position));
        v3_store(&rays->weight, i, v3_grey(vsplat(1)));
        vstore(rays->footprint + i, vsplat((float)(1 / view->focal_length)));
    }
}

void KERNEL(add_plane)(float *restrict sums, const float *more, int count) {
    for (int i = 0; i < count; i += LANES)
        vstore(sums + i, vload(sums + i) + (more ? vload(more + i) : vsplat(1)));
}

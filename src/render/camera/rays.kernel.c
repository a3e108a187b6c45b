/* Generates a pinhole camera's rays. */
#include "render/camera/view.h"
#include "render/core/span_simd.h"

void KERNEL(cast_rays)(Span3 *restrict directions, const View *view, const Rotation *axes,
                       const Pixels *pixels, Subpixel offset) {
    const float left = (float)(0.5 - view->centre_x) + offset.x,
                top = (float)(view->centre_y - 0.5) + offset.y;
    for (int i = 0; i < pixels->count; i += LANES) {
        const vvec3 on_film = {vload(pixels->x + i) + left, top - vload(pixels->y + i),
                               vsplat((float)-view->focal_length)};
        v3_store(directions, i, v3_rotate(axes, v3_normalize(on_film)));
    }
}

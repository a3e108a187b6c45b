/* The integrator's vector loops: starting the camera's rays, and adding up what they see. */
#include "render/frame/integrator.h"

#include "render/core/span_simd.h"

void KERNEL(start_rays)(Rays *restrict rays, const View *view, int count) {
    rays->spread = 0;
    rays->source_radius = 1;
    rays->count = count;
    for (int i = 0; i < count; i += LANES) {
        v3_store(&rays->origin, i, v3_splat(view->position));
        v3_store(&rays->throughput, i, v3_grey(vsplat(1)));
        vstore(rays->footprint + i, vsplat((float)(1 / view->focal_length)));
    }
}

void KERNEL(widen_by_lens)(Rays *restrict rays, const View *view, bool is_to_floor) {
    const double height = view->position.y - FLOOR_HEIGHT;
    const float per_height = is_to_floor && height > 0 ? (float)(1 / height) : 0;
    for (int i = 0; i < rays->count; i += LANES) {
        const vvec3 ray = v3_load(&rays->direction, i);
        const vfloat per_distance = vmax(-ray.y, vsplat(0)) * per_height,
                     per_focus = -v3_dot(ray, v3_splat(view->axes.z)) * (float)view->vergence;
        vstore(rays->footprint + i, vhypot(vsplat((float)(1 / view->focal_length)),
                                           (per_focus - per_distance) * (float)view->lens_width));
    }
}

void KERNEL(add_plane)(float *restrict sums, const float *more, int count) {
    for (int i = 0; i < count; i += LANES)
        vstore(sums + i, vload(sums + i) + (more ? vload(more + i) : vsplat(1)));
}

void KERNEL(add_picked)(Channels *restrict sums, const Picked *picked, const float *shares,
                        int count) {
    for (int i = 0; i < count; i += LANES) {
        const int first = picked->ranks[i];
        const vfloat share = vload(shares + i);
        vint ranks;
        memcpy(&ranks, picked->ranks + i, sizeof ranks);
        for (int plane = 0; plane + 1 < CHANNEL_PLANES; plane++) {
            const vfloat own = vpermute(vload(picked->sums.planes[plane] + first), ranks - first);
            vstore(sums->planes[plane] + i,
                   vload(sums->planes[plane] + i) + vwhere(vpositive(share), share * own));
        }
        vstore(sums->coverage + i, vload(sums->coverage + i) + share);
    }
}

#include "render/march/colors.h"

#include "render/march/ramp_simd.h"
#include "render/span_simd.h"

void KERNEL(color_cloud)(Span3 *restrict colors, const Cloud *cloud, const Volume *volume,
                         int count) {
    const bool takes_ramp = cloud->style == STYLE_MIST || cloud->style == STYLE_SOLID,
               has_color = plane_count(cloud) > 1;
    const vvec3 scale = v3_grey(vsplat(cloud->ramp.scale * cloud->light.scale));
    for (int i = 0; i < count; i += LANES) {
        vvec3 color =
            takes_ramp
                ? v3_multiply(scale, ramp_at(&cloud->ramp, vload(volume->planes[PLANE_V] + i)))
                : scale;
        if (has_color) {
            color = v3_multiply(color, (vvec3){vload(volume->planes[PLANE_COLOR] + i),
                                               vload(volume->planes[PLANE_COLOR + 1] + i),
                                               vload(volume->planes[PLANE_COLOR + 2] + i)});
        }
        v3_store(colors, i, color);
    }
}

void KERNEL(add_volume)(float *sums, const Hits *hits, const Volume *volume, int count) {
    for (int i = 0; i < count; i += LANES) {
        vstore(sums + i,
               vload(sums + i) + vload(volume->planes[PLANE_V] + i) * vload(hits->coverage + i));
    }
}

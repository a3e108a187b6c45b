/* The kernels of the direct march. The common styles are passed to march_as() as constants, so
 * that each is compiled without the others' branches. */
#include "render/interior/cloud/march.h"

#include "render/core/span_simd.h"
#include "render/interior/cloud/march_simd.h"

static void exact_heights(vfloat *heights, vvec3 *points, int count, const Marcher *marcher) {
    displaced_heights_at(heights, marcher->cloud, marcher->field, points, count, CLOSE_TOGETHER);
}

void KERNEL(march_cloud)(CloudIntegral *integral, const Cloud *cloud, const CloudField *field,
                         const Rotation *to_marble, const MarbleHits *hits) {
    const Marcher marcher = {cloud, field};
    const CloudReader exact = {exact_heights, exact_light};
    for (int i = 0; i < hits->count; i += LANES) {
        const MarchRay ray = march_ray_from(
            cloud, cloud->style, v3_rotate(to_marble, v3_load(&hits->point, i)),
            v3_rotate(to_marble, v3_load(&hits->direction, i)), vload(hits->cos_incidence + i));
        vfloat planes[MAX_PLANES] = {0};
        if (is_plain_mist(cloud)) {
            march_as(planes, &marcher, STYLE_MIST, false, ray, exact);
        } else if (is_refracted(cloud->style)) {
            march_as(planes, &marcher, STYLE_ABSORBING, cloud->light.is_on, ray, exact);
        } else {
            march_as(planes, &marcher, cloud->style, cloud->light.is_on, ray, exact);
        }
        for (int plane = 0; plane < plane_count(cloud); plane++)
            vstore(integral_plane(integral, plane) + i, planes[plane]);
    }
}

void KERNEL(color_cloud_integral)(CloudIntegral *integral, const Cloud *cloud, int count) {
    for (int i = 0; i < count; i += LANES) {
        const vvec3 color =
            plane_count(cloud) > 1 ? v3_load(&integral->color, i) : v3_grey(vsplat(1));
        v3_store(&integral->color, i, light_of(cloud, vload(integral->opacity[0] + i), color));
    }
}

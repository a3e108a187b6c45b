#include "render/march/march_simd.h"
#include "render/span_simd.h"

typedef struct {
    const Cloud *cloud;
    const Scroll *scroll;
} Swirl;

static void exact_heights(vfloat *heights, vvec3 *points, int count, const void *context) {
    const Swirl *swirl = context;
    displaced_heights_at(heights, swirl->cloud, swirl->scroll, points, count, CLOSE_TOGETHER);
}

void KERNEL(march_directly)(Volume *volume, const Cloud *cloud, const Moment *moment,
                            const Hits *hits, int count, float most_sine) {
    const Swirl swirl = {cloud, &moment->scroll};
    for (int i = 0; i < count; i += LANES) {
        const vmask wanted = vless(vload(hits->sin_incidence + i), vsplat(most_sine));
        if (!vany(wanted)) continue;
        const Walk walk =
            walk_from(cloud, cloud->style, v3_rotate(&moment->to_marble, v3_load(&hits->point, i)),
                      v3_rotate(&moment->to_marble, v3_load(&hits->direction, i)),
                      vload(hits->cos_incidence + i));
        vfloat planes[MAX_PLANES] = {0};
        if (is_plain_mist(cloud)) {
            march_as(planes, cloud, STYLE_MIST, false, walk, exact_heights, &swirl);
        } else {
            march_as(planes, cloud, cloud->style, cloud->light.is_on, walk, exact_heights, &swirl);
        }
        for (int plane = 0; plane < plane_count(cloud); plane++) {
            float *values = volume->planes[plane] + i;
            vstore(values, vselect(wanted, planes[plane], vload(values)));
        }
    }
}

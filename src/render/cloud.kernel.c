#include "render/cloud_simd.h"
#include "render/span_simd.h"

static vfloat march_ray(const Cloud *cloud, float scroll, const Hits *hits, int sample) {
    const vvec3 entry = v3_load(&hits->point, sample),
                direction = v3_load(&hits->direction, sample);
    vfloat sum = vsplat(0);
    for (int first = 0; first < cloud->steps; first += BATCH) {
        const int count = min_int(BATCH, cloud->steps - first);
        vvec3 points[BATCH];
        vfloat heights[BATCH];
        for (int i = 0; i < count; i++) {
            points[i] = v3_along(entry, direction, vsplat(step_distance(cloud, first + i)));
        }
        displaced_heights_at(heights, cloud, scroll, points, count);
        for (int i = 0; i < count; i++) sum += step_fill(cloud, first + i, heights[i]);
    }
    return sum / (float)cloud->steps;
}

void KERNEL(march_directly)(float *volume, const Cloud *cloud, float scroll, const Hits *hits,
                            int count, float most_sine) {
    for (int i = 0; i < count; i += LANES) {
        const vmask wanted = vless(vload(hits->sin_incidence + i), vsplat(most_sine));
        if (!vany(wanted)) continue;
        vstore(volume + i, vselect(wanted, march_ray(cloud, scroll, hits, i), vload(volume + i)));
    }
}

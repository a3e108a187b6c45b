#include "render/cloud_simd.h"
#include "render/span_simd.h"

void KERNEL(march_directly)(float *volume, const Cloud *cloud, float scroll, const Hits *hits,
                            int count) {
    for (int i = 0; i < count; i += LANES) {
        vstore(volume + i,
               march_ray(cloud, scroll, v3_load(&hits->point, i), v3_load(&hits->direction, i)));
    }
}

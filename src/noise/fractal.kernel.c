#include "noise/fractal.h"

#include "noise/perlin_simd.h"

SIMD vfloat fractal_at(const Fractal *fractal, vvec3 point) {
    vfloat sum = vsplat(0.5F);
    for (int i = 0; i < fractal->octave_count; i++) {
        const Octave *octave = &fractal->octaves[i];
        const vvec3 scaled = v3_along(v3_splat(octave->offset), point, vsplat(octave->frequency));
        sum += perlin(scaled, octave->seed) * octave->amplitude;
    }
    return vsaturate(sum);
}

void KERNEL(fractal_along)(const Fractal *fractal, const Parallel *parallel, uint16_t *codes,
                           int stride) {
    for (int i = 0; i < parallel->count; i += LANES) {
        const vvec3 point = {vload(parallel->cos_longitude + i) * parallel->radius,
                             vsplat(parallel->y),
                             vload(parallel->sin_longitude + i) * parallel->radius};
        const vint noise = vto_unorm16(fractal_at(fractal, point));
        for (int lane = 0; lane < LANES; lane++, codes += stride) *codes = (uint16_t)noise[lane];
    }
}

#include "noise/fractal.h"

#include "noise/perlin_simd.h"

static vfloat octave_at(const Octave *octave, const vvec3 *point) {
    const vvec3 scaled = v3_along(v3_splat(octave->offset), *point, vsplat(octave->frequency));
    return perlin(scaled, octave->seed) * octave->amplitude;
}

SIMD vfloat fractal_at(const Fractal *fractal, vvec3 point) {
    const Octave *warps = fractal->warps;
    if (warps->amplitude > 0) {
        point = v3_add(point, (vvec3){octave_at(&warps[0], &point), octave_at(&warps[1], &point),
                                      octave_at(&warps[2], &point)});
    }
    vfloat sum = vsplat(fractal->mean);
    for (int i = 0; i < fractal->octave_count; i++) sum += octave_at(&fractal->octaves[i], &point);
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

/* The vector loop of blur.h: it convolves a row of samples with one filter, or with a bank of them.
 */
#include "image/blur.h"

#include "base/simd.h"

/* Independent sums, so that one addition need not wait for the last. */
enum { SUMS = CONVOLVE_BLOCK / MAX_LANES };

SIMD void convolve_by(float *sum, const float *samples, int count, Taps taps, int filters,
                      int vectors) {
    for (int i = 0; i < count; i += vectors * LANES) {
        vfloat sums[BANK_FILTERS][SUMS];
#pragma GCC unroll 16
        for (ptrdiff_t k = 0; k < (ptrdiff_t)filters * vectors; k++)
            sums[k / vectors][k % vectors] =
                vload(sum + k / vectors * taps.sum_stride + i + k % vectors * LANES);
        const float *weights = taps.weights;
        for (ptrdiff_t tap = 0; tap < taps.count; tap++, weights += filters) {
#pragma GCC unroll 4
            for (ptrdiff_t k = 0; k < vectors; k++) {
                const float *centre = samples + i + k * LANES;
                const vfloat pair =
                    vload(centre - tap * taps.stride) + vload(centre + tap * taps.stride);
#pragma GCC unroll 4
                for (int filter = 0; filter < filters; filter++)
                    sums[filter][k] += pair * weights[filter];
            }
        }
#pragma GCC unroll 16
        for (ptrdiff_t k = 0; k < (ptrdiff_t)filters * vectors; k++)
            vstore(sum + k / vectors * taps.sum_stride + i + k % vectors * LANES,
                   sums[k / vectors][k % vectors]);
    }
}

void KERNEL(convolve)(float *sum, const float *samples, int count, Taps taps) {
    if (taps.sum_stride == 0) {
        convolve_by(sum, samples, count, taps, 1, SUMS);
    } else {
        convolve_by(sum, samples, count, taps, BANK_FILTERS, SUMS / 2);
    }
}

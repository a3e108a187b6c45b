#include "light/prefilter.h"

#include "base/simd.h"

#include <stddef.h>

/* Independent sums, so that one addition need not wait for the last. */
enum { SUMS = 4 };

void KERNEL(convolve_row)(float *sum, const float *row, int width, Taps taps) {
    const ptrdiff_t step = 3 * (ptrdiff_t)taps.stride;
    for (int i = 0; i < 3 * width; i += SUMS * LANES) {
        vfloat sums[SUMS];
        memcpy(sums, sum + i, sizeof sums);
        const float *left = row + i, *right = row + i;
        for (int tap = 0; tap < taps.count; tap++, left -= step, right += step) {
#pragma GCC unroll 4
            for (ptrdiff_t k = 0; k < SUMS; k++) {
                sums[k] += (vload(left + k * LANES) + vload(right + k * LANES)) * taps.weights[tap];
            }
        }
        memcpy(sum + i, sums, sizeof sums);
    }
}

/* Measures rows of radiance, and packs them with a shared exponent. These are plain loops, which
 * the compiler vectorises. */
#include "light/radiance_map_simd.h"

#include <string.h>

enum { FLOAT_BIAS = 127 };

static inline float larger(float a, float b) { return a > b ? a : b; }

void KERNEL(measure_radiance)(float *peak, double *sum, const float *samples, int count) {
    float peaks[MAX_LANES] = {0}, sums[MAX_LANES] = {0};
    int i = 0;
    for (; i + MAX_LANES <= count; i += MAX_LANES) {
#pragma GCC unroll 1
        for (int k = 0; k < MAX_LANES; k++) {
            peaks[k] = larger(peaks[k], samples[i + k]);
            sums[k] += samples[i + k];
        }
    }
    for (int k = 0; k < MAX_LANES; k++) {
        const float rest = i + k < count ? samples[i + k] : 0;
        *peak = larger(*peak, larger(peaks[k], rest));
        *sum += sums[k] + rest;
    }
}

static inline uint32_t mantissa_of(float scaled) {
    return (uint32_t)min_int((int)(scaled + 0.5F), MANTISSA_MAX);
}

void KERNEL(pack_radiance)(uint16_t *restrict words, const float *rgb, int count, float per_unit) {
    for (ptrdiff_t x = 0; x < count; x++, rgb += 3) {
        const float peak = larger(larger(rgb[0], rgb[1]), rgb[2]) * per_unit;
        int32_t bits = 0;
        memcpy(&bits, &peak, sizeof bits);
        const int exponent =
            max_int((bits >> FLOAT_FRACTION_BITS) - FLOAT_BIAS + 1 - MANTISSA_BITS, 0);
        bits = (FLOAT_BIAS - exponent) << FLOAT_FRACTION_BITS;
        float scale = 0;
        memcpy(&scale, &bits, sizeof scale);
        scale *= per_unit;
        const uint32_t texel =
            mantissa_of(rgb[0] * scale) | mantissa_of(rgb[1] * scale) << GREEN_SHIFT |
            mantissa_of(rgb[2] * scale) << BLUE_SHIFT | (uint32_t)exponent << 3 * MANTISSA_BITS;
        memcpy(words + RADIANCE_WORDS * x, &texel, sizeof texel);
    }
}

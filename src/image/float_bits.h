/* Decodes the binary floating-point formats of IEEE 754, as files store them. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

/* `size` is 16, 32 or 64 bits. An infinite half gives NaN. */
static inline double float_of_bits(uint64_t bits, int size) {
    if (size == 64) {
        double number = 0;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    if (size == 32) {
        float number = 0;
        memcpy(&number, &(uint32_t){(uint32_t)bits}, sizeof number);
        return number;
    }
    const int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    if (exponent == 31) return NAN;
    const double magnitude =
        exponent > 0 ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    return bits >> 15 ? -magnitude : magnitude;
}

/* The sRGB transfer function, from light to codes. */
#pragma once

#include "base/maths_simd.h"

/* For light under 2. The power in sRGB's curve is that of the exponent times that of the mantissa,
 * where this minimax fit is good to a tenth of a 16-bit code. */
SIMD vfloat encode_srgb(vfloat light) {
    /* 2^((i - 15) / 2.4), from the octave in which the straight part ends. */
    static const float OCTAVES[16] = {
        [6] = 0.0743254447F, 0.0992125657F, 0.132432887F, 0.176776695F, 0.235968578F,
        0.314980262F,        0.420448208F,  0.561231024F, 0.749153538F, 1};
    const vfloat octave = vlook_up16(OCTAVES, (vuint)light >> 23),
                 m = (vfloat)(((vuint)light & 0x7fffffU) | (vuint)vsplat(1)) - 1, m2 = m * m;
    const vfloat power =
        (1.055F + 0.439500397F * m) +
        m2 * ((-0.126895534F + 0.060625484F * m) + m2 * (-0.0257711851F + 0.00579852299F * m));
    return vselect(vless(light, vsplat(0.0031308F)), light * 12.92F, octave * power - 0.055F);
}

SIMD vvec3 v3_encode_srgb(vvec3 color) {
    return (vvec3){encode_srgb(color.x), encode_srgb(color.y), encode_srgb(color.z)};
}

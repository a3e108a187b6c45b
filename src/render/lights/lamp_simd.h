/* The light of a round lamp, in closed form. */
#pragma once

#include "base/maths_simd.h"

/* What multiplies a lamp's colour on a surface whose normal is at that cosine to it. Part of a
 * large lamp still shows once its centre has set, so the usual cosine is rounded off near 0. The
 * factor of 0.85 makes that exact where the centre is on the horizon. */
SIMD vfloat lamp_cosine(vfloat cosine, float lamp_radius) {
    const float rounding = 0.85F * lamp_radius + 1e-6F;
    const vfloat risen = vclamp(cosine + rounding, 0, 2 * rounding);
    return vmax(cosine, risen * risen * (0.25F / rounding));
}

/* The share of a lamp's disc that a ball's disc hides. All three angles are in turns: the radii of
 * the two discs, and how far apart their centres are.
 *
 * A straight edge at x radii past the smaller disc's centre hides 1/2 + (x sqrt(1 - x^2) + asin x)
 * / pi of it, to which the polynomial is fitted. The larger disc's edge curves away, by a sixth of
 * the ratio of the radii on average. */
SIMD vfloat eclipse(vfloat lamp, vfloat ball, vfloat apart) {
    const vfloat smaller = vmin(ball, lamp), larger = vmax(ball, lamp),
                 straight = vclamp((larger - apart) / smaller, -1, 1),
                 curving = smaller / larger * vmax(1 - 16 * larger * larger, vsplat(0)),
                 x = straight - curving * (1 - straight * straight) * (1 / 6.0F), x2 = x * x;
    return (0.5F + x * (0.62F - x2 * (0.05F + 0.07F * x2))) * vsquare(smaller / lamp);
}

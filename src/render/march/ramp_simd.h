#pragma once

#include "base/maths_simd.h"
#include "render/march/ramp.h"

SIMD vvec3 ramp_at(const Ramp *ramp, vfloat place) {
    vvec3 color = v3_color(ramp->start);
    for (int i = 0; i < ramp->count; i++) {
        const vfloat share =
            vsaturate((place - ramp->stretches[i].from) * ramp->stretches[i].per_length);
        color = v3_along(color, v3_color(ramp->stretches[i].change), share);
    }
    return v3_saturate(color); /* the changes may not add up to the last bit */
}

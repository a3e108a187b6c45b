#pragma once

#include "base/maths_simd.h"
#include "render/grid.h"

/* The direction in which each lane's spoke leaves the axis. */
SIMD vvec3 spoke_outward(const Moment *moment, const float *cosines, const float *sines) {
    return v3_along(v3_scale(v3_splat(moment->right), vload(cosines)), v3_splat(moment->up),
                    vload(sines));
}

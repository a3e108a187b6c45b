/* Loads and stores of a Span3, one vector at a time from sample `i`. */
#pragma once

#include "base/maths_simd.h"
#include "render/core/span.h"

SIMD vvec3 v3_load(const Span3 *span, int i) {
    return (vvec3){vload(span->x + i), vload(span->y + i), vload(span->z + i)};
}

SIMD void v3_store(Span3 *span, int i, vvec3 value) {
    vstore(span->x + i, value.x);
    vstore(span->y + i, value.y);
    vstore(span->z + i, value.z);
}

SIMD void v3_accumulate(Span3 *span, int i, vvec3 more) {
    v3_store(span, i, v3_add(v3_load(span, i), more));
}

/* Copies a vector with its lanes in another order. The order from vset_lanes() packs some lanes. */
SIMD void vmove(float *to, const float *from, vint order) {
    vstore(to, vpermute(vload(from), order));
}

SIMD void v3_move(Span3 *to, int place, const Span3 *from, int i, vint order) {
    vmove(to->x + place, from->x + i, order);
    vmove(to->y + place, from->y + i, order);
    vmove(to->z + place, from->z + i, order);
}

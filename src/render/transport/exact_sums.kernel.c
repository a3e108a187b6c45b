/* Adds terms of light to their sums, one lane at a time. See exact_sums.h. */
#include "render/transport/exact_sums.h"

#include "render/core/span_simd.h"

void KERNEL(add_exactly)(ExactSum *restrict sums, const float *indices, const Span3 *terms,
                         const float *weights, int count) {
    typedef double Sum __attribute__((vector_size(sizeof(ExactSum)), aligned(8), may_alias));
    typedef float Term __attribute__((vector_size(4 * sizeof(float))));
    /* Adding this and taking it away rounds a term to a multiple of 2^-29. */
    const vvec3 rounder = v3_grey(vsplat(1.0F / 64));
    for (int i = 0; i < count; i += LANES) {
        const vvec3 found = v3_load(terms, i);
        const vmask has_light = vpositive(vabs(found.x) + vabs(found.y) + vabs(found.z));
        unsigned lanes = vbits(vboth(has_light, vless_int(vcount_from(i), count)));
        if (!lanes) continue;
        const vvec3 rounded = v3_subtract(
            v3_along(rounder, found, weights ? vload(weights + i) : vsplat(1)), rounder);
        float planes[3][LANES];
        Indices places;
        vstore(planes[0], rounded.x), vstore(planes[1], rounded.y), vstore(planes[2], rounded.z);
        vstore_indices(&places, vtruncate(vload(indices + i)));
        for (; lanes; lanes &= lanes - 1) {
            const int lane = __builtin_ctz(lanes);
            *(Sum *)sums[places.lanes[lane]] += __builtin_convertvector(
                (Term){planes[0][lane], planes[1][lane], planes[2][lane]}, Sum);
        }
    }
}

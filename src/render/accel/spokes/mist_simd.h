/* Marches a fan through plain mist. The result is only the mean of the steps' fills, so all of
 * the arithmetic fits in 16-bit fixed point, at twice the speed of floats. */
#pragma once

#include "render/accel/spokes/table_simd.h"

/* The width of the cloud's soft edge in a table's codes, and the gain that scales that width to
 * 65535, as a whole part and a fraction in 65536ths. */
typedef struct {
    vwords width, whole_gain, part_gain;
} CodedEdge;

SIMD CodedEdge edge_of(const SpokePlan *plan) {
    const double width = greater(rintf(1 / (plan->cloud.sharpness * plan->height_unit)), 1),
                 gain = UINT16_MAX / width;
    return (CodedEdge){vsplat_word((uint16_t)lesser(width, UINT16_MAX)),
                       vsplat_word((uint16_t)gain), vsplat_word((uint16_t)(fract(gain) * 65536))};
}

/* fill_of() in 16 bits. Smoothstep is written as t^2 + 2 t^2 (1 - t), so that no term overflows. */
SIMD vwords coded_fill(const CodedEdge *edge, vwords excess) {
    const vwords within = excess - vexcess(excess, edge->width),
                 t = within * edge->whole_gain + vweigh(within, edge->part_gain), t2 = vweigh(t, t);
    return t2 + 2 * vweigh(t2, ~t);
}

/* The mean fill along one ring's ray. Sums of 16-bit fills need 32 bits, so each two
 * neighbouring lanes are added as one 32-bit number. The high lanes are also summed alone, and
 * subtracting that sum leaves the low lanes'. */
SIMD vwords march_mist_ring(const FanMarch *march, const CodedEdge *edge, const Tap *taps,
                            int lane) {
    typedef uint32_t Pairs __attribute__((vector_size(sizeof(vwords))));
    typedef int32_t Sums __attribute__((vector_size(sizeof(vwords))));
    typedef float Means __attribute__((vector_size(sizeof(vwords))));
    const SpokePlan *plan = march->plan;
    Pairs both = {0}, highs = {0}, means = {0};
    for (int step = 0; step < plan->cloud.steps; step++) {
        const vwords excess = vexcess(blend_entries(march->tables[0], lane, taps + step),
                                      vsplat_word(plan->steps[step].cutoff_code));
        const Pairs fills = (Pairs)coded_fill(edge, excess);
        both += fills;
        highs += fills >> 16;
    }
    const Pairs sums[] = {both - (highs << 16), highs};
    for (int i = 0; i < 2; i++) {
        const Means mean = __builtin_convertvector((Sums)sums[i], Means) / (float)plan->cloud.steps;
        means |= (Pairs) __builtin_convertvector(mean + 0.5F, Sums) << 16 * i;
    }
    return (vwords)means;
}

SIMD void march_mist(uint16_t *words, const FanMarch *march) {
    const SpokePlan *plan = march->plan;
    const CodedEdge edge = edge_of(plan);
    for (ptrdiff_t ring = 0; ring <= plan->grid.rings; ring++, words += plan->row_words) {
        for (int lane = 0; lane < MAX_LANES; lane += WORD_LANES) {
            const vwords means =
                march_mist_ring(march, &edge, plan->taps + ring * plan->cloud.steps, lane);
            memcpy(words + lane, &means, sizeof means);
        }
    }
}

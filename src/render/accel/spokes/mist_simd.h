/* A fan's march through plain mist, which is only a sum of fills and so can stay in 16 bits. */
#pragma once

#include "render/accel/spokes/table_simd.h"

/* The cloud's soft edge in a table's codes, and the gain that takes its width to 65535. */
typedef struct {
    vwords width, whole_gain, part_gain;
} Edge;

SIMD Edge edge_of(const SpokePlan *plan) {
    const double width = greater(rintf(1 / (plan->cloud.sharpness * plan->height_unit)), 1),
                 gain = UINT16_MAX / width;
    return (Edge){vsplat_word((uint16_t)lesser(width, UINT16_MAX)), vsplat_word((uint16_t)gain),
                  vsplat_word((uint16_t)(fract(gain) * 65536))};
}

/* fill_of(), in 16 bits. Smoothstep is t^2 + 2 t^2 (1 - t). */
SIMD vwords coded_fill(const Edge *edge, vwords excess) {
    const vwords within = excess - vexcess(excess, edge->width),
                 t = within * edge->whole_gain + vweigh(within, edge->part_gain), t2 = vweigh(t, t);
    return t2 + 2 * vweigh(t2, ~t);
}

/* Sums of words need 32 bits. So they are added in pairs, and the higher ones taken out again. */
SIMD vwords march_mist_ring(const FanMarch *march, const Edge *edge, const Tap *taps, int lane) {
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
    const Edge edge = edge_of(plan);
    for (ptrdiff_t ring = 0; ring <= plan->grid.rings; ring++, words += plan->row_words) {
        for (int lane = 0; lane < MAX_LANES; lane += WORD_LANES) {
            const vwords means =
                march_mist_ring(march, &edge, plan->taps + ring * plan->cloud.steps, lane);
            memcpy(words + lane, &means, sizeof means);
        }
    }
}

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

/* A full fill is FULL_FILL, so that STEPS_A_SUM fills add up within 16 bits. */
enum { STEPS_A_SUM = 16, FULL_FILL = UINT16_MAX / STEPS_A_SUM };

/* fill_of() in fixed point: smoothstep is t^2 (3 - 2 t). */
SIMD vwords coded_fill(const CodedEdge *edge, vwords excess) {
    const vwords within = excess - vexcess(excess, edge->width),
                 t = within * edge->whole_gain + vweigh(within, edge->part_gain);
    return vweigh(vweigh(t, t), 3 * FULL_FILL - vweigh(t, vsplat_word(2 * FULL_FILL)));
}

/* The mean fill along one ring's ray. A whole ray's sum needs 32 bits, so each two neighbouring
 * lanes are read as one 32-bit number, whose halves are summed apart. */
SIMD vwords march_mist_ring(const FanMarch *march, const CodedEdge *edge, const Tap *taps,
                            int lane) {
    typedef int32_t Sums __attribute__((vector_size(sizeof(vwords))));
    typedef uint32_t Pairs __attribute__((vector_size(sizeof(vwords))));
    typedef float Means __attribute__((vector_size(sizeof(vwords))));
    const SpokePlan *plan = march->plan;
    const int steps = plan->cloud.steps;
    Pairs halves[2] = {0}, means = {0};
    for (int first = 0; first < steps; first += STEPS_A_SUM) {
        vwords sum = {0};
        for (int step = first; step < min_int(first + STEPS_A_SUM, steps); step++)
            sum += coded_fill(edge, vexcess(blend_entries(march->tables[0], lane, taps + step),
                                            vsplat_word(plan->steps[step].cutoff_code)));
        halves[0] += (Pairs)sum & UINT16_MAX;
        halves[1] += (Pairs)sum >> 16;
    }
    const float scale = (float)UINT16_MAX / FULL_FILL / (float)steps;
    for (int i = 0; i < 2; i++) {
        const Means mean = __builtin_convertvector((Sums)halves[i], Means) * scale;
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

/* Bilinear reads of a fan's table, in 16-bit fixed point. plan.h describes the table. */
#pragma once

#include "render/accel/spokes/grid_simd.h"
#include "render/accel/spokes/plan.h"

/* What the march of one fan reads. */
typedef struct {
    const SpokePlan *plan;
    const TableEntry *tables[2]; /* its own, and the opposite fan's */
} FanMarch;

SIMD const TableEntry *pair_at(const TableEntry *table, const Tap *tap, int side) {
    return (const TableEntry *)((const uint16_t *)table + tap->words[side]);
}

SIMD vwords words_of(const TableEntry *entry, int lane) { return vwords_at(entry->spokes + lane); }

SIMD vwords weigh_entry(const TableEntry *entry, int lane, uint16_t weight) {
    return vweigh(words_of(entry, lane), vsplat_word(weight));
}

SIMD vwords blend_entries(const TableEntry *table, int lane, const Tap *tap) {
    const TableEntry *before = pair_at(table, tap, 0), *after = pair_at(table, tap, 1);
    return weigh_entry(before, lane, tap->weights[0][0]) +
           weigh_entry(before + 1, lane, tap->weights[0][1]) +
           weigh_entry(after, lane, tap->weights[1][0]) +
           weigh_entry(after + 1, lane, tap->weights[1][1]);
}

/* Both entries of each pair are fetched, since half of all pairs straddle two cache lines. */
SIMD void prefetch_tap(const TableEntry *table, const Tap *tap) {
    for (int side = 0; side < 2; side++) {
        __builtin_prefetch(pair_at(table, tap, side));
        __builtin_prefetch(pair_at(table, tap, side) + 1);
    }
}

/* Blends a tap's four entries into `entry`, and returns whether any spoke's value is above
 * `code`. */
SIMD bool read_table(TableEntry *entry, const TableEntry *table, const Tap *tap, uint16_t code) {
    vwords excess = {0};
    for (int lane = 0; lane < MAX_LANES; lane += WORD_LANES) {
        const vwords words = blend_entries(table, lane, tap);
        memcpy(entry->spokes + lane, &words, sizeof words);
        excess |= vexcess(words, vsplat_word(code));
    }
    return vany_word(excess);
}

SIMD vfloat values_of(const TableEntry *entry, ptrdiff_t k) {
    return vto_float(vload_words(entry->spokes + k * LANES));
}

/* Seeds and repeatable random numbers. Changing a constant here changes every generated marble. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The finaliser of SplitMix64 (Steele, Lea and Flood; constants by David Stafford). */
static inline uint64_t hash_mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

/* The `index`th of the unrelated values that `seed` stands for. */
static inline uint64_t hash_at(uint64_t seed, int index) {
    return hash_mix(seed + ((uint64_t)index + 1) * 0x9e3779b97f4a7c15U);
}

/* The same, as a number in [0, 1). */
static inline double hash_unit(uint64_t seed, int index) {
    return (double)(hash_at(seed, index) >> 11) * 0x1p-53;
}

/* This prefix and then a hash, in lower-case hexadecimal, stand for the text that had that hash. */
#define HIDDEN_SEED_PREFIX "marbler-seed:"
enum { HIDDEN_SEED_DIGITS = 16 };

/* If the text starts with a hidden seed, moves past that and returns its hash. Otherwise 0. */
static inline uint64_t hash_read_hidden(const char **text) {
    const char *at = *text;
    for (const char *prefix = HIDDEN_SEED_PREFIX; *prefix; prefix++) {
        if (*at++ != *prefix) return 0;
    }
    uint64_t hash = 0;
    for (int i = 0; i < HIDDEN_SEED_DIGITS; i++, at++) {
        const bool is_decimal = *at >= '0' && *at <= '9';
        if (!is_decimal && (*at < 'a' || *at > 'f')) return 0;
        hash = hash << 4 | (uint64_t)(is_decimal ? *at - '0' : *at - 'a' + 10);
    }
    *text = at;
    return hash;
}

/* Hashes text a byte at a time. Text that starts with a hidden seed goes on from that seed's hash,
 * so a hidden seed gives the same numbers as its text did, also with more text after it. */
static inline uint64_t hash_text(const char *text) {
    uint64_t hash = hash_read_hidden(&text);
    for (; *text; text++) hash = hash_at(hash, (unsigned char)*text);
    return hash;
}

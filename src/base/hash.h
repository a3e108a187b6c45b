/* Seeds and repeatable random numbers. Changing a constant here changes every generated marble. */
#pragma once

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

static inline uint64_t hash_text(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++) hash = hash_at(hash, (unsigned char)*text);
    return hash;
}

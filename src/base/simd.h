/* Vectors of the native width, for kernels.
 *
 * Every operation here is exactly rounded and treats lanes alike, and the build forbids fused
 * multiply-add. That is why a pixel cannot depend on the instruction set. Keep it so: no reciprocal
 * estimates, and no sums across lanes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif

typedef float vfloat __attribute__((vector_size(4 * LANES)));
typedef int32_t vint __attribute__((vector_size(4 * LANES)));
typedef uint32_t vuint __attribute__((vector_size(4 * LANES)));
typedef uint8_t vbytes __attribute__((vector_size(4 * LANES)));
typedef uint16_t vushort __attribute__((vector_size(2 * LANES)));

/* For arithmetic in 16 bits, where one instruction does the work of two on floats. */
#define WORD_LANES (LANES > 4 ? 16 : 8)
typedef uint16_t vwords __attribute__((vector_size(2 * WORD_LANES)));

/* Marks a function on vectors. It is always inlined, since a call would pass them through
 * memory. */
#define SIMD static inline __attribute__((always_inline))

/* The lowest bit that is set at or above `from`, or 32. */
SIMD int next_bit(unsigned mask, int from) {
    return __builtin_ctzll((mask | 1ULL << 32) >> from) + from;
}

/* Loops over the set bits of a mask. That is quicker than packing the chosen items into a list,
 * where each store's address would wait for the test of the item before. */
#define FOR_EACH_BIT(index, mask)                                                                  \
    for (int(index) = next_bit(mask, 0); (index) < 32; (index) = next_bit(mask, (index) + 1))

/* Each instruction set supplies what C's operators cannot say:
 *
 *   vmin, vmax, vsqrt, vfloor   the last never gives -0
 *   vfuse_loosely(a, b, c)      a * b + c, whose rounding does depend on the instruction set. It is
 *                               only for tests that cull, and that leave a margin for it
 *   vmask, vless(a, b), vless_int(a, b), vselect(mask, if_set, otherwise), vany(mask)
 *   vboth(a, b), veither(a, b), vnot(mask)
 *   vbits(mask)                 one bit for each lane
 *   vset_lanes(mask)            the numbers of the lanes that are set, in order, and then zeros
 *   vpermute(x, order)          lane i is x[order[i]]
 *   vload_quads(words, index)   16 bytes from words[index[0]], from words[index[4]], and so on
 *   vzip_low, vzip_high         interleave two vectors within each 16 bytes
 *   vload_words(from)           16 bits into each lane
 *   vweigh(a, b), vexcess(a, b) of words: a * b / 65536 rounded down, and a - b or else 0
 *   vany_word(x)                whether any is not 0
 *   vlook_up16(table, index)    by the low four bits of each lane
 *   vlook_up_bytes(table, index)  the same for each byte, if that is under 16
 *   vstore_rgb(to, pixels)      three bytes of each lane; may spoil a vector's worth of bytes
 */
#if defined(__AVX512F__)
#include "base/simd_avx512.h"
#elif defined(__AVX2__)
#include "base/simd_avx2.h"
#else
#include "base/simd_baseline.h"
#endif

SIMD vfloat vsplat(float x) { return x - (vfloat){0}; }
SIMD vwords vsplat_word(uint16_t x) { return x - (vwords){0}; }
SIMD vfloat vto_float(vint x) { return __builtin_convertvector(x, vfloat); }
SIMD vint vtruncate(vfloat x) { return __builtin_convertvector(x, vint); }

SIMD vfloat vload(const float *from) {
    vfloat x;
    memcpy(&x, from, sizeof x);
    return x;
}

SIMD void vstore(float *to, vfloat x) { memcpy(to, &x, sizeof x); }

SIMD vwords vwords_at(const uint16_t *from) {
    vwords x;
    memcpy(&x, from, sizeof x);
    return x;
}

/* Rounds values in [0, 1] to 16 bits. */
SIMD vint vto_unorm16(vfloat x) { return vtruncate(x * 65535.0F + 0.5F); }

SIMD void vstore_words(void *to, vint x) {
    const vushort words = __builtin_convertvector(x, vushort);
    memcpy(to, &words, sizeof words);
}

SIMD void vstore_unorm16(void *to, vfloat x) { vstore_words(to, vto_unorm16(x)); }

/* first, first + 1, first + 2, ... */
SIMD vint vcount_from(int first) {
    static const int32_t COUNT[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vint x;
    memcpy(&x, COUNT, sizeof x);
    return x + first;
}

/* Interleaves two vectors into two more: a[0], b[0], a[1], b[1], ... */
SIMD void vinterleave(vuint halves[2], vuint a, vuint b) {
    typedef uint64_t Pairs __attribute__((vector_size(8 * LANES)));
    const Pairs pairs = __builtin_convertvector(a, Pairs) | __builtin_convertvector(b, Pairs) << 32;
    memcpy(halves, &pairs, sizeof pairs);
}

SIMD vfloat vlow_half(vuint pair) { return vto_float((vint)(pair & 0xffffU)); }
SIMD vfloat vhigh_half(vuint pair) { return vto_float((vint)(pair >> 16)); }

typedef struct {
    int32_t lanes[LANES];
} Indices;

/* Stores indices for vgather(). The empty asm makes the compiler really go through memory;
 * otherwise it would pick each lane out with a slower shuffle. */
SIMD void vstore_indices(Indices *indices, vint index) {
    memcpy(indices, &index, sizeof index);
    __asm__("" : "+m"(*indices));
}

/* Eight 16-bit words for each lane, two to a vector. */
typedef struct {
    vuint pairs[4];
} Gathered;

/* Reads 16 bytes at each words[index], so the buffer needs that much slack. Plain loads and a
 * transposition beat the gather instructions, which fetch a quarter as much and are microcoded on
 * many CPUs. The compiler drops the shuffles for the pairs that go unused. */
SIMD Gathered vgather(const uint16_t *words, const Indices *index) {
    const vuint a = vload_quads(words, index->lanes), b = vload_quads(words, index->lanes + 1);
    const vuint c = vload_quads(words, index->lanes + 2), d = vload_quads(words, index->lanes + 3);
    const vuint ac_low = vzip_low(a, c), bd_low = vzip_low(b, d);
    const vuint ac_high = vzip_high(a, c), bd_high = vzip_high(b, d);
    return (Gathered){{vzip_low(ac_low, bd_low), vzip_high(ac_low, bd_low),
                       vzip_low(ac_high, bd_high), vzip_high(ac_high, bd_high)}};
}

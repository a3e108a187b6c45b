/* The primitives of simd.h on AVX2. */
#pragma once

#include <immintrin.h>

typedef __m256 vmask;

SIMD vfloat vmin(vfloat a, vfloat b) { return _mm256_min_ps(a, b); }
SIMD vfloat vmax(vfloat a, vfloat b) { return _mm256_max_ps(a, b); }
SIMD vfloat vsqrt(vfloat x) { return _mm256_sqrt_ps(x); }
SIMD vfloat vfloor(vfloat x) { return _mm256_floor_ps(x) + 0.0F; }
SIMD vfloat vfuse_loosely(vfloat a, vfloat b, vfloat c) { return _mm256_fmadd_ps(a, b, c); }
SIMD vmask vless(vfloat a, vfloat b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
SIMD vmask vless_int(vint a, int32_t b) { return (vmask)(a < b); }
SIMD vfloat vselect(vmask mask, vfloat a, vfloat b) { return _mm256_blendv_ps(b, a, mask); }
SIMD bool vany(vmask mask) { return _mm256_movemask_ps(mask) != 0; }
SIMD vmask vboth(vmask a, vmask b) { return _mm256_and_ps(a, b); }
SIMD vmask veither(vmask a, vmask b) { return _mm256_or_ps(a, b); }
SIMD vmask vnot(vmask mask) { return (vmask) ~(vint)mask; }
SIMD unsigned vbits(vmask mask) { return (unsigned)_mm256_movemask_ps(mask); }

/* Each lane's number is a nibble, and the mask's bits are widened to pick those out. */
SIMD vint vset_lanes(vmask mask) {
    const unsigned nibbles = _pext_u32(0x76543210, _pdep_u32(vbits(mask), 0x11111111) * 15);
    return (vint)((nibbles >> (vuint){0, 4, 8, 12, 16, 20, 24, 28}) & 7);
}

SIMD vfloat vpermute(vfloat x, vint order) { return _mm256_permutevar8x32_ps(x, (__m256i)order); }

SIMD vuint vzip_low(vuint a, vuint b) {
    return (vuint)_mm256_unpacklo_epi32((__m256i)a, (__m256i)b);
}
SIMD vuint vzip_high(vuint a, vuint b) {
    return (vuint)_mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
}

SIMD vuint vload_quads(const uint16_t *words, const volatile int32_t *index) {
    return (vuint)_mm256_loadu2_m128i((const void *)(words + index[4]),
                                      (const void *)(words + index[0]));
}

SIMD vint vload_words(const uint16_t *from) {
    return (vint)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)from));
}

SIMD bool vany_word(vwords x) { return !_mm256_testz_si256((__m256i)x, (__m256i)x); }
SIMD vwords vweigh(vwords a, vwords b) {
    return (vwords)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}
SIMD vwords vexcess(vwords a, vwords b) {
    return (vwords)_mm256_subs_epu16((__m256i)a, (__m256i)b);
}

SIMD vfloat vlook_up16(const float *table, vuint index) {
    const vfloat low = _mm256_permutevar8x32_ps(_mm256_loadu_ps(table), (__m256i)index),
                 high = _mm256_permutevar8x32_ps(_mm256_loadu_ps(table + 8), (__m256i)index);
    return vselect((vmask)(index << 28), high, low);
}

SIMD vuint vlook_up_bytes(const uint8_t *table, vbytes index) {
    return (vuint)_mm256_shuffle_epi8(
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table)), (__m256i)index);
}

SIMD void vstore_rgb(uint8_t *to, vuint pixels) {
    const __m128i bytes = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
    const __m256i quads = _mm256_shuffle_epi8((__m256i)pixels, _mm256_broadcastsi128_si256(bytes));
    const __m256i packed =
        _mm256_permutevar8x32_epi32(quads, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0));
    memcpy(to, &packed, sizeof packed);
}

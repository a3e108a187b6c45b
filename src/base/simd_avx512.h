/* The primitives of simd.h on AVX-512 (F, BW, DQ and VL). */
#pragma once

#include <immintrin.h>

typedef __mmask16 vmask;

SIMD vfloat vmin(vfloat a, vfloat b) { return _mm512_min_ps(a, b); }
SIMD vfloat vmax(vfloat a, vfloat b) { return _mm512_max_ps(a, b); }
SIMD vfloat vsqrt(vfloat x) { return _mm512_sqrt_ps(x); }
SIMD vfloat vfloor(vfloat x) { return _mm512_floor_ps(x) + 0.0F; }
SIMD vfloat vfuse_loosely(vfloat a, vfloat b, vfloat c) { return _mm512_fmadd_ps(a, b, c); }
SIMD vmask vless(vfloat a, vfloat b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
SIMD vmask vless_int(vint a, int32_t b) {
    return _mm512_cmplt_epi32_mask((__m512i)a, _mm512_set1_epi32(b));
}
SIMD vfloat vselect(vmask mask, vfloat a, vfloat b) { return _mm512_mask_blend_ps(mask, b, a); }
SIMD bool vany(vmask mask) { return mask != 0; }
SIMD vmask vboth(vmask a, vmask b) { return a & b; }
SIMD vmask veither(vmask a, vmask b) { return a | b; }
SIMD vmask vnot(vmask mask) { return (vmask)~mask; }
SIMD unsigned vbits(vmask mask) { return mask; }
SIMD vint vset_lanes(vmask mask) {
    const vint lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (vint)_mm512_maskz_compress_epi32(mask, (__m512i)lanes);
}
SIMD vfloat vpermute(vfloat x, vint order) { return _mm512_permutexvar_ps((__m512i)order, x); }

SIMD vuint vzip_low(vuint a, vuint b) { return (vuint)_mm512_unpacklo_ps((vfloat)a, (vfloat)b); }
SIMD vuint vzip_high(vuint a, vuint b) { return (vuint)_mm512_unpackhi_ps((vfloat)a, (vfloat)b); }

SIMD vuint vload_quads(const uint16_t *words, const volatile int32_t *index) {
    __m512i quads = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(words + index[0])));
    quads = _mm512_inserti32x4(quads, _mm_loadu_si128((const void *)(words + index[4])), 1);
    quads = _mm512_inserti32x4(quads, _mm_loadu_si128((const void *)(words + index[8])), 2);
    return (vuint)_mm512_inserti32x4(quads, _mm_loadu_si128((const void *)(words + index[12])), 3);
}

SIMD vint vload_words(const uint16_t *from) {
    return (vint)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from));
}

SIMD bool vany_word(vwords x) { return !_mm256_testz_si256((__m256i)x, (__m256i)x); }
SIMD vwords vweigh(vwords a, vwords b) {
    return (vwords)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}
SIMD vwords vexcess(vwords a, vwords b) {
    return (vwords)_mm256_subs_epu16((__m256i)a, (__m256i)b);
}

SIMD vfloat vlook_up16(const float *table, vuint index) {
    return _mm512_permutexvar_ps((__m512i)index, _mm512_loadu_ps(table));
}

SIMD vuint vlook_up_bytes(const uint8_t *table, vbytes index) {
    return (vuint)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table)),
                                      (__m512i)index);
}

SIMD void vstore_rgb(uint8_t *to, vuint pixels) {
    const __m128i bytes = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
    const __m512i words = _mm512_setr_epi32(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
    const __m512i quads = _mm512_shuffle_epi8((__m512i)pixels, _mm512_broadcast_i32x4(bytes));
    _mm512_storeu_si512(to, _mm512_permutexvar_epi32(words, quads));
}

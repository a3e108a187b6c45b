/* The primitives of simd.h on what every CPU of its family has: SSE2, NEON or SIMD128. */
#pragma once

typedef vint vmask;

#if defined(__SSE2__)
#include <emmintrin.h>

SIMD vfloat vmin(vfloat a, vfloat b) { return _mm_min_ps(a, b); }
SIMD vfloat vmax(vfloat a, vfloat b) { return _mm_max_ps(a, b); }
SIMD vfloat vsqrt(vfloat x) { return _mm_sqrt_ps(x); }
SIMD bool vany(vmask mask) { return _mm_movemask_ps((vfloat)mask) != 0; }
SIMD unsigned vbits(vmask mask) { return (unsigned)_mm_movemask_ps((vfloat)mask); }
SIMD vwords vweigh(vwords a, vwords b) { return (vwords)_mm_mulhi_epu16((__m128i)a, (__m128i)b); }
SIMD vwords vexcess(vwords a, vwords b) { return (vwords)_mm_subs_epu16((__m128i)a, (__m128i)b); }

/* SSE2 can only round towards 0. From 2^23 up, every float is whole. */
SIMD vfloat vfloor(vfloat x) {
    const vfloat whole = __builtin_convertvector(__builtin_convertvector(x, vint), vfloat),
                 below = whole - (vfloat)((x < whole) & (vint)_mm_set1_ps(1));
    const vmask is_small = x * x < 0x1p46F;
    return (vfloat)((is_small & (vint)below) | (~is_small & (vint)x));
}

#elif defined(__aarch64__)
#include <arm_neon.h>

/* NEON's own minimum and maximum order -0 and +0, which x86's do not. */
SIMD vfloat vmin(vfloat a, vfloat b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
SIMD vfloat vmax(vfloat a, vfloat b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
SIMD vfloat vsqrt(vfloat x) { return vsqrtq_f32(x); }
SIMD bool vany(vmask mask) { return vminvq_s32(mask) != 0; }
SIMD vwords vexcess(vwords a, vwords b) { return vqsubq_u16(a, b); }
SIMD unsigned vbits(vmask mask) { return (unsigned)vaddvq_s32(mask & (vint){1, 2, 4, 8}); }
SIMD vfloat vfloor(vfloat x) { return vrndmq_f32(x) + 0.0F; } /* -0 + 0 is 0 */

SIMD vwords vweigh(vwords a, vwords b) {
    return vuzp2q_u16((vwords)vmull_u16(vget_low_u16(a), vget_low_u16(b)),
                      (vwords)vmull_high_u16(a, b));
}

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

/* With their operands swapped, the "pseudo" minimum and maximum are x86's. */
SIMD vfloat vmin(vfloat a, vfloat b) { return (vfloat)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
SIMD vfloat vmax(vfloat a, vfloat b) { return (vfloat)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
SIMD vfloat vsqrt(vfloat x) { return (vfloat)wasm_f32x4_sqrt((v128_t)x); }
SIMD bool vany(vmask mask) { return wasm_v128_any_true(mask); }
SIMD unsigned vbits(vmask mask) { return (unsigned)wasm_i32x4_bitmask(mask); }
SIMD vwords vexcess(vwords a, vwords b) { return (vwords)wasm_u16x8_sub_sat((v128_t)a, (v128_t)b); }
SIMD vfloat vfloor(vfloat x) { return (vfloat)wasm_f32x4_floor((v128_t)x) + 0.0F; }

SIMD vwords vweigh(vwords a, vwords b) {
    return __builtin_shufflevector((vwords)wasm_u32x4_extmul_low_u16x8((v128_t)a, (v128_t)b),
                                   (vwords)wasm_u32x4_extmul_high_u16x8((v128_t)a, (v128_t)b), 1, 3,
                                   5, 7, 9, 11, 13, 15);
}

#else
#error "Marbler's kernels are for x86-64, AArch64 and WebAssembly with SIMD"
#endif

SIMD bool vany_word(vwords x) { return vany((vint)x != 0); }
SIMD vmask vless(vfloat a, vfloat b) { return a < b; }
SIMD vmask vless_int(vint a, int32_t b) { return a < b; }
SIMD vmask vboth(vmask a, vmask b) { return a & b; }
SIMD vmask veither(vmask a, vmask b) { return a | b; }
SIMD vmask vnot(vmask mask) { return ~mask; }

SIMD vfloat vfuse_loosely(vfloat a, vfloat b, vfloat c) { return a * b + c; }

SIMD vint vset_lanes(vmask mask) {
    vint lanes = {0};
    int count = 0;
    for (unsigned bits = vbits(mask); bits; bits &= bits - 1) lanes[count++] = __builtin_ctz(bits);
    return lanes;
}

SIMD vfloat vpermute(vfloat x, vint order) {
    return (vfloat){x[order[0]], x[order[1]], x[order[2]], x[order[3]]};
}

SIMD vfloat vselect(vmask mask, vfloat a, vfloat b) {
    return (vfloat)((mask & (vint)a) | (~mask & (vint)b));
}

SIMD vuint vzip_low(vuint a, vuint b) { return (vuint){a[0], b[0], a[1], b[1]}; }
SIMD vuint vzip_high(vuint a, vuint b) { return (vuint){a[2], b[2], a[3], b[3]}; }

SIMD vuint vload_quads(const uint16_t *words, const volatile int32_t *index) {
    vuint quad;
    memcpy(&quad, words + index[0], sizeof quad);
    return quad;
}

SIMD vint vload_words(const uint16_t *from) {
    vushort words;
    memcpy(&words, from, sizeof words);
    return __builtin_convertvector(words, vint);
}

SIMD vfloat vlook_up16(const float *table, vuint index) {
    index &= 15;
    return (vfloat){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

SIMD vuint vlook_up_bytes(const uint8_t *table, vbytes index) {
    for (size_t i = 0; i < sizeof index; i++) index[i] = table[index[i] & 15];
    return (vuint)index;
}

SIMD void vstore_rgb(uint8_t *to, vuint pixels) {
    for (int lane = 0; lane < LANES; lane++, to += 3) {
        const uint32_t pixel = pixels[lane];
        memcpy(to, &pixel, sizeof pixel);
    }
}

#include "render/film.h"

#include "render/span_simd.h"

SIMD vfloat weighted(vvec3 color, float red, float green, float blue) {
    return color.x * red + color.y * green + color.z * blue;
}

SIMD vfloat aces_curve(vfloat v) {
    return (v * (v + 0.0245786F) - 0.000090537F) / (v * (0.983729F * v + 0.432951F) + 0.238081F);
}

/* Stephen Hill's fit of the ACES reference and output transforms, from MJP's BakingLab. */
SIMD vvec3 aces(vvec3 light) {
    const vvec3 toned = {aces_curve(weighted(light, 0.59719F, 0.35458F, 0.04823F)),
                         aces_curve(weighted(light, 0.07600F, 0.90834F, 0.01566F)),
                         aces_curve(weighted(light, 0.02840F, 0.13383F, 0.83777F))};
    return (vvec3){weighted(toned, 1.60475F, -0.53108F, -0.07367F),
                   weighted(toned, -0.10208F, 1.10813F, -0.00605F),
                   weighted(toned, -0.00327F, -0.07276F, 1.07602F)};
}

void KERNEL(tone_map)(Span3 *restrict light, const Film *film, int count) {
    const bool is_aces = film->tonemap == TONEMAP_ACES;
    const float exposure = is_aces ? film->exposure / 0.6F : film->exposure; /* as three.js does */
    const vfloat gain = vsplat(exposure / (float)film->samples);
    for (int i = 0; i < count; i += LANES) {
        vvec3 color = v3_scale(v3_load(light, i), gain);
        if (is_aces) color = aces(color);
        v3_store(light, i, (vvec3){vsaturate(color.x), vsaturate(color.y), vsaturate(color.z)});
    }
}

void KERNEL(composite)(Span3 *restrict ball, const float *coverage, const Span3 *behind,
                       int count) {
    for (int i = 0; i < count; i += LANES) {
        const vfloat alpha = vload(coverage + i);
        v3_store(ball, i,
                 v3_along(v3_scale(v3_load(ball, i), alpha), v3_load(behind, i), 1 - alpha));
    }
}

/* The power in sRGB's curve is nearly a straight line in the fourth root, where this minimax fit is
 * good to a tenth of a 16-bit code. */
SIMD vfloat encode_srgb(vfloat light) {
    const vfloat s = vsqrt(vsqrt(light)), s2 = s * s;
    const vfloat curve = (-0.0595466271F + 0.139604383F * s) +
                         s2 * ((1.36591977F - 0.852954137F * s) +
                               s2 * ((0.657183721F - 0.318412791F * s) + s2 * 0.0682070834F));
    return vselect(vless(light, vsplat(0.0031308F)), light * 12.92F, curve);
}

/* What to add before rounding down: Martin Roberts's R2 sequence, whose pattern is finer than white
 * noise. It stays clear of 0 and 1 so that an exact code stays exact, and it stands still in time.
 */
SIMD vfloat dither_at(int x, int y) {
    const vuint turns = (vuint)vcount_from(x) * 0xc13fa9a9U + (uint32_t)y * 0x91e10da6U;
    return vto_float((vint)turns) * (0.98F * 0x1p-32F) + 0.5F;
}

SIMD vuint to_byte(vfloat code, vfloat rounding) { return (vuint)vtruncate(code * 255 + rounding); }

SIMD void store_bytes(uint8_t *to, vvec3 code, vfloat alpha, vfloat rounding, int channels) {
    const vuint rgb = to_byte(code.x, rounding) | to_byte(code.y, rounding) << 8 |
                      to_byte(code.z, rounding) << 16;
    if (channels == 3) {
        vstore_rgb(to, rgb);
    } else {
        const vuint rgba = rgb | to_byte(alpha, vsplat(0.5F)) << 24;
        memcpy(to, &rgba, sizeof rgba);
    }
}

/* With three channels, each pixel's alpha is overwritten by the next pixel. */
SIMD void store_words(uint8_t *to, vvec3 code, vfloat alpha, int channels) {
    const vuint red_green = (vuint)vto_unorm16(code.x) | (vuint)vto_unorm16(code.y) << 16;
    const vuint blue_alpha = (vuint)vto_unorm16(code.z) | (vuint)vto_unorm16(alpha) << 16;
    for (int lane = 0; lane < LANES; lane++, to += (size_t)channels * sizeof(uint16_t)) {
        const uint32_t pixel[] = {red_green[lane], blue_alpha[lane]};
        memcpy(to, pixel, sizeof pixel);
    }
}

void KERNEL(encode_colors)(SpanPixels *restrict pixels, const Span3 *colors, const float *alpha,
                           const Film *film, int x, int y, int count) {
    const marbler_format format = film->format;
    for (int i = 0; i < count; i += LANES) {
        const vvec3 color = v3_load(colors, i);
        const vvec3 code = {encode_srgb(color.x), encode_srgb(color.y), encode_srgb(color.z)};
        const vfloat opacity = format.channels == 4 ? vload(alpha + i) : vsplat(1);
        uint8_t *to = pixels->bytes + (size_t)i * pixel_bytes(format);
        if (format.bit_depth == 16) {
            store_words(to, code, opacity, format.channels);
        } else {
            const vfloat rounding = film->dither ? dither_at(x + i, y) : vsplat(0.5F);
            store_bytes(to, code, opacity, rounding, format.channels);
        }
    }
}

void KERNEL(encode_volume)(SpanPixels *pixels, const float *sums, const Film *film, int count) {
    for (int i = 0; i < count; i += LANES) {
        vstore_unorm16(pixels->bytes + (size_t)i * sizeof(uint16_t),
                       vload(sums + i) / (float)film->samples);
    }
}

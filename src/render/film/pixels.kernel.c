#include "render/film/pixels.h"

#include "render/film/srgb_simd.h"
#include "render/span_simd.h"

/* What to add before rounding down: Martin Roberts's R2 sequence, whose pattern is finer than white
 * noise. It stays clear of 0 and 1 so that an exact code stays exact, and it stands still
 * in time. */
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
        const vuint rgba = rgb | to_byte(alpha, rounding) << 24;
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

SIMD void store_floats(uint8_t *to, vvec3 color, vfloat alpha, int channels) {
    for (int lane = 0; lane < LANES; lane++, to += (size_t)channels * sizeof(float)) {
        const float pixel[] = {color.x[lane], color.y[lane], color.z[lane], alpha[lane]};
        memcpy(to, pixel, sizeof pixel);
    }
}

void KERNEL(encode_colors)(SpanPixels *restrict pixels, const Span3 *colors, const float *alpha,
                           const Film *film, int x, int y, int count) {
    const marbler_format format = film->format;
    for (int i = 0; i < count; i += LANES) {
        const vvec3 color = v3_load(colors, i), code = alpha ? color : v3_encode_srgb(color);
        const vfloat opacity = alpha ? vload(alpha + i) : vsplat(1);
        uint8_t *to = pixels->bytes + (size_t)i * pixel_bytes(format);
        if (format.bit_depth == 8) {
            store_bytes(to, code, opacity, film->dither ? dither_at(x + i, y) : vsplat(0.5F),
                        format.channels);
        } else if (format.bit_depth == 16) {
            store_words(to, code, opacity, format.channels);
        } else {
            store_floats(to, color, opacity, format.channels);
        }
    }
}

void KERNEL(encode_volume)(SpanPixels *pixels, const float *sums, const Film *film, int count) {
    for (int i = 0; i < count; i += LANES) {
        const vfloat mean = vload(sums + i) / (float)film->samples;
        if (is_linear(film)) {
            vstore((float *)pixels->bytes + i, mean);
        } else {
            vstore_unorm16(pixels->bytes + (size_t)i * sizeof(uint16_t), mean);
        }
    }
}

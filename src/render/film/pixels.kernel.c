/* Dithers and rounds finished values, and interleaves them as a file's pixels. */
#include "render/film/film.h"

#include "base/maths_simd.h"

typedef struct {
    vfloat planes[4];
} Code;

SIMD Code load_code(const Codes *codes, int i) {
    return (Code){{vload(codes->planes[0] + i), vload(codes->planes[1] + i),
                   vload(codes->planes[2] + i), vload(codes->planes[3] + i)}};
}

SIMD Code code_sum(Code a, Code b) {
    for (int plane = 0; plane < 4; plane++) a.planes[plane] += b.planes[plane];
    return a;
}

/* The steps of Martin Roberts's R2 sequence, whose pattern is finer than white noise. */
#define TURN_ACROSS 0xc13fa9a9U
#define TURN_DOWN 0x91e10da6U

SIMD vuint turns_at(vint x, vint y) { return (vuint)x * TURN_ACROSS + (vuint)y * TURN_DOWN; }

/* What to add before rounding down. It stays clear of 0 and 1 so that an exact code stays exact,
 * and it stands still in time. */
SIMD vfloat rounding_at(const Film *film, vuint turns) {
    return vto_float((vint)turns) * (film->dither ? 0.98F * 0x1p-32F : 0) + 0.5F;
}

/* Of the mean of so many codes. */
SIMD vuint to_bytes(Code sum, float terms, vfloat rounding, int channels) {
    vuint bytes = {0};
    for (int plane = 0; plane < channels; plane++)
        bytes |= (vuint)vtruncate(sum.planes[plane] * (255 / terms) + rounding) << (8 * plane);
    return bytes;
}

SIMD void store_bytes(uint8_t *to, vuint bytes, int channels) {
    if (channels == 3) {
        vstore_rgb(to, bytes);
    } else {
        memcpy(to, &bytes, sizeof bytes);
    }
}

/* In these two, what a pixel has no channel for is overwritten by the next pixel. */
SIMD void store_words(uint8_t *to, Code code, int channels) {
    const vuint first = (vuint)vto_unorm16(code.planes[0]) | (vuint)vto_unorm16(code.planes[1])
                                                                 << 16;
    const vuint second = (vuint)vto_unorm16(code.planes[2]) | (vuint)vto_unorm16(code.planes[3])
                                                                  << 16;
    for (int lane = 0; lane < LANES; lane++, to += (size_t)channels * sizeof(uint16_t)) {
        const uint32_t pixel[] = {first[lane], second[lane]};
        memcpy(to, pixel, sizeof pixel);
    }
}

SIMD void store_floats(uint8_t *to, Code code, int channels) {
    for (int lane = 0; lane < LANES; lane++, to += (size_t)channels * sizeof(float)) {
        const float pixel[] = {code.planes[0][lane], code.planes[1][lane], code.planes[2][lane],
                               code.planes[3][lane]};
        memcpy(to, pixel, sizeof pixel);
    }
}

void KERNEL(pack_pixels)(Packed *restrict packed, const Film *film, const Codes *codes,
                         const Pixels *pixels) {
    const marbler_format format = film->format;
    for (int i = 0; i < pixels->count; i += LANES) {
        uint8_t *to = packed->bytes + (size_t)i * pixel_bytes(format);
        if (format.channels == 1 && format.bit_depth == 16) {
            vstore_unorm16(to, vload(codes->planes[0] + i));
        } else if (format.bit_depth == 8) {
            const vfloat rounding = rounding_at(
                film, turns_at(vtruncate(vload(pixels->x + i)), vtruncate(vload(pixels->y + i))));
            store_bytes(to, to_bytes(load_code(codes, i), 1, rounding, 4), format.channels);
        } else if (format.bit_depth == 16) {
            store_words(to, load_code(codes, i), format.channels);
        } else {
            store_floats(to, load_code(codes, i), format.channels);
        }
    }
}

SIMD void pack_pairs(uint8_t *to, const Film *film, const Codes *above, const Codes *below,
                     int first, int count, int x, int y, int channels) {
    vuint turns = turns_at(x + 2 * vcount_from(0), y - (vint){0});
    for (int i = first; i < first + count; i += LANES, turns += 2 * LANES * TURN_ACROSS) {
        const Code left = code_sum(load_code(above, i), load_code(below, i)),
                   right = code_sum(load_code(above, i + 1), load_code(below, i + 1));
        vuint halves[2];
        vinterleave(
            halves, to_bytes(left, 2, rounding_at(film, turns), channels),
            to_bytes(code_sum(left, right), 4, rounding_at(film, turns + TURN_ACROSS), channels));
        for (int half = 0; half < 2; half++, to += (ptrdiff_t)LANES * channels)
            store_bytes(to, halves[half], channels);
    }
}

void KERNEL(pack_between)(Packed *restrict packed, const Film *film, const Codes *above,
                          const Codes *below, int first, int count, int x, int y) {
    if (has_alpha(film)) {
        pack_pairs(packed->bytes, film, above, below, first, count, x, y, 4);
    } else {
        pack_pairs(packed->bytes, film, above, below, first, count, x, y, 3);
    }
}

/* Checks of the kernels that sum samples, develop them and pack them into pixels. */
#include "inputs.h"

#include "render/film/bloom.h"
#include "render/frame/lattice.h"
#include "render/frame/render_pass.h"
#include "support/maps.h"

static Channels random_channels(double low, double high) {
    Channels sums;
    for (int plane = 0; plane < CHANNEL_PLANES; plane++)
        random_floats(sums.planes[plane], SPAN, low, high);
    return sums;
}

static Codes random_codes(void) {
    Codes codes;
    for (int plane = 0; plane < 4; plane++) random_floats(codes.planes[plane], SPAN, 0, 1);
    return codes;
}

void check_keep_bright(Isa isa) {
    const Channels sums = random_channels(0, 3);
    Span3 bright;
    RUN_KERNEL(isa, keep_bright, &bright, &sums, 1.5F, SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 light = span_at(&sums.light, i);
        const double excess = fmax(peak(light) - 1.5, 0), kept = square(excess) / (excess + 1.5);
        EXPECT3(span_at(&bright, i), vec3_scale(light, kept / peak(light)), 1e-6);
    }
}

void check_add_bloom(Isa isa) {
    const Picture glow = grainy_map(13, 7, 3);
    Bloom bloom = {.cell = 4, .glow = radiance_map_of(glow, isa)};
    const Pixels pixels = random_pixels((Size){52, 28});
    Span3 light;
    random_span(&light, 1, 1);
    RUN_KERNEL(isa, add_bloom, &light, &bloom, 0.5F, &pixels);
    for (int i = 0; i < SAMPLES; i++) {
        const double u = clamp(pixels.x[i] + 0.5, 2, 50) / 52, v = 1 - (pixels.y[i] + 0.5) / 28;
        const Vec3 seen = {reference_sample(glow, u, v, 0), reference_sample(glow, u, v, 1),
                           reference_sample(glow, u, v, 2)};
        EXPECT3(span_at(&light, i), vec3_along(grey(1), seen, 0.5), 1e-3);
    }
    map_free(&bloom.glow);
}

void check_fill_out(Isa isa) {
    const Channels before = random_channels(1, 4);
    Channels sums = before;
    RUN_KERNEL(isa, fill_out, &sums, &(Film){.samples = 4}, SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
        for (int plane = 0; plane + 1 < CHANNEL_PLANES; plane++)
            EXPECT(sums.planes[plane][i], 4.0 * before.planes[plane][i] / before.coverage[i], 4e-6);
        EXPECT(sums.coverage[i], before.coverage[i], 0);
    }
}

/* One layer's colour on the display: its light, and its backdrop in the room that the light leaves.
 */
static double displayed(const Channels *sums, const Film *film, int i, int channel) {
    double rgb[3];
    for (int c = 0; c < 3; c++)
        rgb[c] = (double)sums->planes[c][i] / film->samples * film->exposure;
    if (film->tonemap == TONEMAP_ACES) reference_aces(rgb, 1);
    return mix(sums->planes[3 + channel][i] / (double)film->samples, 1, fmin(rgb[channel], 1));
}

void check_develop_light(Isa isa) {
    const Channels marble = random_channels(0, 4), stage = random_channels(0, 4);
    for (int variant = 0; variant < 8; variant++) {
        const Film film = {.format = {.channels = 3 + variant / 4, .bit_depth = 16},
                           .exposure = 1.3F,
                           .tonemap = variant % 4,
                           .samples = 4};
        const bool has_formula = !has_alpha(&film) && film.tonemap <= TONEMAP_NONE;
        Codes codes;
        RUN_KERNEL(isa, develop_light, &codes, &film, &marble, &stage, SAMPLES);
        for (int i = 0; i < SAMPLES; i++) {
            for (int c = 0; c < 4; c++) expect_same_everywhere(codes.planes[c][i]);
            for (int c = 0; has_formula && c < 3; c++)
                EXPECT(
                    codes.planes[c][i],
                    reference_srgb(mix(displayed(&stage, &film, i, c),
                                       displayed(&marble, &film, i, c), marble.coverage[i] / 4.0)),
                    2e-5);
        }
    }
}

void check_develop_data(Isa isa) {
    const Channels sums = random_channels(-9, 9);
    for (int depth = 16; depth <= 32; depth += 16) {
        const Film film = {.format.bit_depth = depth, .gain = 0.25F, .bias = 0.5F, .samples = 3};
        Codes codes;
        RUN_KERNEL(isa, develop_data, &codes, &film, &sums, SAMPLES);
        for (int i = 0; i < SAMPLES; i++) {
            for (int c = 0; c < 3; c++) {
                const double mean = sums.planes[c][i] / 3.0;
                EXPECT(codes.planes[c][i], depth == 32 ? mean : clamp(mean / 4 + 0.5, 0, 1), 3e-7);
            }
            EXPECT(codes.planes[3][i], 1, 0);
        }
    }
}

/* A packed sample, from 0 to 1. */
static double unpacked(const Packed *packed, int index, int bit_depth) {
    const uint8_t *bytes = packed->bytes + index * bit_depth / 8;
    if (bit_depth == 8) return bytes[0] / 255.0;
    if (bit_depth == 16) return (bytes[0] + 256 * bytes[1]) / 65535.0;
    float value = 0;
    memcpy(&value, bytes, sizeof value);
    return value;
}

/* Rounding moves a value by half a code at most, and dither by less than a whole one. */
static double rounding_of(const Film *film) {
    return is_linear(film) ? 0 : (film->dither ? 1 : 0.505) / (exp2(film->format.bit_depth) - 1);
}

void check_pack_pixels(Isa isa) {
    static const struct {
        int channels, bit_depth;
        bool dither;
    } FORMATS[] = {{3, 8, false},  {4, 8, false},  {3, 8, true},   {1, 16, false},
                   {3, 16, false}, {4, 16, false}, {3, 32, false}, {4, 32, false}};
    const Codes codes = random_codes();
    const Pixels pixels = random_pixels((Size){999, 999});
    for (size_t k = 0; k < LENGTH_OF(FORMATS); k++) {
        const int channels = FORMATS[k].channels, depth = FORMATS[k].bit_depth;
        const Film film = {.format = {.channels = channels, .bit_depth = depth},
                           .dither = FORMATS[k].dither};
        Packed packed;
        RUN_KERNEL(isa, pack_pixels, &packed, &film, &codes, &pixels);
        for (int i = 0; i < SAMPLES * channels; i++)
            EXPECT(unpacked(&packed, i, depth), codes.planes[i % channels][i / channels],
                   rounding_of(&film));
    }
}

void check_pack_between(Isa isa) {
    enum { FIRST = 3, PAIRS = 37 };
    const Codes above = random_codes(), below = random_codes();
    for (int variant = 0; variant < 4; variant++) {
        const int channels = 3 + variant % 2;
        const Film film = {.format = {.channels = channels, .bit_depth = 8}, .dither = variant / 2};
        Packed packed;
        RUN_KERNEL(isa, pack_between, &packed, &film, &above, &below, FIRST, PAIRS, 10, 7);
        for (int i = 0; i < 2 * PAIRS * channels; i++) {
            const int x = i / channels, left = FIRST + x / 2, right = FIRST + (x + 1) / 2;
            const float *top = above.planes[i % channels], *bottom = below.planes[i % channels];
            EXPECT(unpacked(&packed, i, 8),
                   ((double)top[left] + top[right] + bottom[left] + bottom[right]) / 4,
                   rounding_of(&film));
        }
    }
}

void check_add_plane(Isa isa) {
    const Channels before = random_channels(0, 1);
    Channels sums = before;
    RUN_KERNEL(isa, add_plane, sums.open, before.coverage, SAMPLES);
    RUN_KERNEL(isa, add_plane, sums.coverage, NULL, SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
        EXPECT(sums.open[i], (double)before.open[i] + before.coverage[i], 1e-7);
        EXPECT(sums.coverage[i], before.coverage[i] + 1.0, 1e-7);
    }
}

void check_add_picked(Isa isa) {
    const Channels before = random_channels(0, 1);
    Picked picked = {.sums = random_channels(0, 1)};
    float shares[SPAN];
    for (int i = 0; i < SPAN; i++) {
        shares[i] = fmaxf(random_float(-1, 1), 0);
        picked.ranks[i] = picked.pixels.count;
        picked.pixels.count += shares[i] > 0;
    }
    Channels sums = before;
    RUN_KERNEL(isa, add_picked, &sums, &picked, shares, SAMPLES);
    for (int plane = 0; plane < CHANNEL_PLANES; plane++) {
        for (int i = 0; i < SAMPLES; i++) {
            const double own =
                plane + 1 < CHANNEL_PLANES ? picked.sums.planes[plane][picked.ranks[i]] : 1;
            EXPECT(sums.planes[plane][i], before.planes[plane][i] + shares[i] * own, 2e-7);
        }
    }
}

void check_find_bends(Isa isa) {
    const Codes above = random_codes(), row = random_codes(), below = random_codes();
    float bends[SPAN];
    random_floats(bends, SPAN, 1, 1);
    RUN_KERNEL(isa, find_bends, bends, &above, &row, &below, 3, SAMPLES);
    for (int i = 0; i < SPAN; i++) {
        double most = 0;
        for (int c = 0; c < 3 && i >= 1 && i <= SAMPLES; c++) {
            const double twice = 2.0 * row.planes[c][i];
            most = fmax(most, fabs(twice - row.planes[c][i - 1] - row.planes[c][i + 1]));
            most = fmax(most, fabs(twice - above.planes[c][i] - below.planes[c][i]));
        }
        EXPECT(bends[i], 1 + most, 5e-7);
    }
}

void check_find_bent_cells(Isa isa) {
    const Codes bends = random_codes();
    const float *top = bends.planes[0], *bottom = bends.planes[1];
    uint64_t bits[SPAN / 64];
    RUN_KERNEL(isa, find_bent_cells, bits, top, bottom, 0.85F, SAMPLES);
    for (int i = 0; i < SPAN; i++)
        EXPECT(bits[i / 64] >> i % 64 & 1,
               i < SAMPLES &&
                   fmaxf(fmaxf(top[i], top[i + 1]), fmaxf(bottom[i], bottom[i + 1])) > 0.85F,
               0);
}

/* A built-in inlay: fir trees on a drift of snow. Its numbers were chosen by eye. */
#include "noise/bake.h"

#include "base/color.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/tasks.h"

static const Color SNOW = {{0.95F, 0.96F, 1}}, SHADED_SNOW = {{0.36F, 0.48F, 0.75F}},
                   NEEDLES = {{0.02F, 0.16F, 0.05F}}, SHADED_NEEDLES = {{0.002F, 0.018F, 0.014F}};

/* Each tree's foot and height, from the back to the front. The picture spans -1 to 1. */
static const struct {
    double x, y, height;
} FIRS[] = {{0.46, -0.42, 0.46}, {-0.47, -0.42, 0.56}, {0.29, -0.45, 0.66}, {-0.07, -0.48, 1.04}};

enum { BOUGHS = 170 };

/* Paints over a texel. `light` blends from the shaded colour to the lit one, and `cover` is the
 * opacity. */
static void lay(float *texel, Color shaded, Color lit, double light, double cover) {
    const Color color = color_mix(shaded, lit, clamp(light, 0, 1));
    cover = clamp(cover, 0, 1);
    for (int c = 0; c < 4; c++) texel[c] = (float)mix(texel[c], c < 3 ? color.rgb[c] : 1, cover);
}

/* A bough is a ragged oval that droops outwards, with a smaller one of snow on it. */
static void draw_bough(Image *image, int y, size_t fir, int bough) {
    const uint64_t own = hash_at(fir, bough);
    const double size = FIRS[fir].height, texel = 2.0 / image->width,
                 up = sqrt(1 - (bough + 0.5) / BOUGHS),
                 side = 2 * fract(bough * GOLDEN_FRACTION) - 1, reach = size * (0.03 + 0.055 * up);
    const double centre_x = FIRS[fir].x + size * 0.27 * side * up * up * (1.6 - 0.6 * up),
                 down = 1 - (y + 0.5) * texel - FIRS[fir].y -
                        size * (1 - 0.9 * up + 0.03 * hash_unit(own, 0));
    if (fabs(down) > 1.4 * reach) return;
    const double droop = PI / 2 - side * mix(0.55, 1.15, up), c = cos(droop), s = sin(droop);
    for (int x = max_int((int)((centre_x - 1.4 * reach + 1) / texel), 0);
         (x + 0.5) * texel - 1 < centre_x + 1.4 * reach; x++) {
        float *at = image->floats + image_index(image, x, y, 0);
        const double right = (x + 0.5) * texel - 1 - centre_x,
                     along = (right * c - down * s) / reach,
                     across = (right * s + down * c) / reach;
        if (square(along) + square(across * 2) > 1.5) continue; /* past the needles and the snow */
        const double needles = sin(34 * (along - 1.3 * fabs(across)) + bough);
        const double light = 0.5 - 0.3 * side + 0.5 * down / reach;
        lay(at, SHADED_NEEDLES, NEEDLES, light + 0.2 * needles,
            (1 + 0.13 * needles - length_of(along, across * 2)) * reach / texel / 2);
        const double lumps = 0.08 * sin(9 * along + bough) + 0.05 * sin(17 * across + 3 * bough),
                     heap = mix(0.35, 0.85, hash_unit(own, 1)) + lumps -
                            length_of(along + 0.1, (across - 0.16 * side) * 2.2);
        lay(at, SHADED_SNOW, SNOW, 0.3 + light + lumps, heap * reach / texel / 2);
    }
}

static void draw_drift(Image *image, int y, double top, double phase) {
    const double texel = 2.0 / image->width, height = 1 - (y + 0.5) * texel;
    if (height > top + 0.04) return; /* above the highest crest */
    for (int x = 0; x < image->width; x++) {
        const double right = (x + 0.5) * texel - 1,
                     under = top - 0.1 * square(right) + 0.025 * sin(5 * right + phase) +
                             0.006 * sin(17 * right + phase) - height;
        const double sparkle = hash_unit((uint64_t)y, x) - 0.5;
        lay(image->floats + image_index(image, x, y, 0), SHADED_SNOW, SNOW,
            0.25 + 0.75 * exp(-7 * greater(under, 0)) - 0.12 * right + 0.1 * sparkle,
            under / texel);
    }
}

marbler_status draw_firs(Image *image, int side, marbler_error *error) {
    *image = (Image){side, side, .channels = 4};
    TRY(image_make_floats(image, error));
    PARALLEL
    for (int y = 0; y < side; y++) {
        draw_drift(image, y, -0.36, 2);
        for (size_t fir = 0; fir < LENGTH_OF(FIRS); fir++) {
            for (int bough = 0; bough < BOUGHS; bough++) draw_bough(image, y, fir, bough);
        }
        draw_drift(image, y, -0.46, 0);
        draw_drift(image, y, -0.6, 3.5);
    }
    return MARBLER_OK;
}

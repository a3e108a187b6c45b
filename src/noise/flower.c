/* The built-in inlay: a lampwork flower, as in a paperweight. Its numbers were chosen by eye. */
#include "noise/bake.h"

#include "base/color.h"
#include "base/error.h"
#include "base/tasks.h"

/* A ring of petals, in a picture that spans -1 to 1. */
typedef struct {
    int count;
    double turn, from, to, width; /* offset in petals; inner and outer radius; half width */
    Color base, tip;
} Whorl;

/* From the back to the front. */
static const Whorl WHORLS[] = {
    {6, 0.04, 0.25, 0.99, 0.15, {{0.004F, 0.06F, 0.008F}}, {{0.09F, 0.36F, 0.03F}}},
    {12, 0.00, 0.10, 0.84, 0.17, {{0.30F, 0.003F, 0.03F}}, {{0.95F, 0.50F, 0.55F}}},
    {12, 0.50, 0.06, 0.64, 0.13, {{0.42F, 0.004F, 0.04F}}, {{0.97F, 0.68F, 0.68F}}},
    {9, 0.20, 0.02, 0.44, 0.11, {{0.55F, 0.01F, 0.05F}}, {{0.98F, 0.88F, 0.82F}}},
    {16, 0.00, 0.08, 0.22, 0.035, {{0.45F, 0.12F, 0.003F}}, {{1.00F, 0.70F, 0.04F}}},
    {9, 0.30, -0.01, 0.13, 0.04, {{0.30F, 0.10F, 0.003F}}, {{1.00F, 0.80F, 0.10F}}},
};

/* Paints one petal and its shadow over a texel. `along` and `across` are the texel's place from
 * the flower's centre, in the petal's axes. */
static void add_petal(float *texel, const Whorl *whorl, double along, double across, double blur) {
    const double place = (along - whorl->from) / (whorl->to - whorl->from);
    if (place < -0.2 || place > 1.3 || fabs(across) > 2 * whorl->width) return;
    const double swell = mix(0.45, 1.25, clamp(place, 0, 1)) * whorl->width;
    const double inside = (1 - length_of(2 * place - 1, across / swell)) * whorl->width;
    if (inside < -0.04 && inside < -blur) return; /* past its shadow */
    const double cover = clamp(inside / blur + 0.5, 0, 1),
                 shadow = 1 - 0.6 * smoothstep(-0.04, 0.01, inside);
    /* The midrib's exponent is limited, because subnormal results are slow. */
    const double veins = 1 + 0.07 * cos(22 * across / swell) -
                         0.25 * exp(-lesser(square(12 * across / swell), 50)),
                 rim = mix(0.72, 1, smoothstep(0, 0.3 * whorl->width, inside));
    const Color color = color_mix(whorl->base, whorl->tip, smoothstep(0.35, 1.05, place));
    for (int c = 0; c < 3; c++)
        texel[c] = (float)mix(texel[c] * shadow, color.rgb[c] * veins * rim, cover);
    texel[3] = (float)mix(texel[3], 1, cover);
}

static void draw_row(Image *image, const Whorl *whorl, int y) {
    for (int petal = 0; petal < whorl->count; petal++) {
        const double uneven = sin(2.4 * petal + whorl->count), texel = 2.0 / image->width,
                     angle = 2 * PI * (petal + whorl->turn + 0.06 * uneven) / whorl->count;
        const double c = cos(angle) * (1.03 + 0.03 * uneven),
                     s = sin(angle) * (1.03 + 0.03 * uneven);
        /* Only the columns within two widths of the petal's axis can be touched. */
        const double up = 1 - (y + 0.5) * texel, middle = up * s / c,
                     half = 2 * whorl->width / fabs(c);
        const int last = (int)clamp((middle + half + 1) / texel + 1, 0, image->width);
        for (int x = (int)clamp((middle - half + 1) / texel - 1, 0, image->width); x < last; x++) {
            const double right = (x + 0.5) * texel - 1;
            add_petal(image->floats + image_index(image, x, y, 0), whorl, right * s + up * c,
                      right * c - up * s, texel);
        }
    }
}

marbler_status draw_flower(Image *image, int side, marbler_error *error) {
    *image = (Image){side, side, .channels = 4};
    TRY(image_make_floats(image, error));
    PARALLEL
    for (int y = 0; y < side; y++) {
        for (size_t i = 0; i < LENGTH_OF(WHORLS); i++) draw_row(image, &WHORLS[i], y);
    }
    return MARBLER_OK;
}

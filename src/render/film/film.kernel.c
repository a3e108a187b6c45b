/* Develops sums of samples into a file's values: exposure, tone mapping, alpha and sRGB. */
#include "render/film/film.h"

#include "render/core/span_simd.h"
#include "render/film/srgb_simd.h"
#include "render/film/tone_maps_simd.h"

/* The means of a vector of pixels, for the display unless the film is linear. */
typedef struct {
    vvec3 color, backdrop;
} Exposed;

/* Light that can add up leaves all of the backdrop, and other light only the room left. With alpha,
 * that is the room in the brightest channel. */
SIMD Exposed expose(const Channels *sums, const Film *film, int i) {
    const bool is_aces = film->tonemap == TONEMAP_ACES && !is_linear(film);
    const float exposure = is_aces ? film->exposure / ACES_WHITE : film->exposure;
    const vvec3 light = v3_scale(v3_load(&sums->light, i), vsplat(exposure / (float)film->samples));
    const vvec3 backdrop =
        v3_saturate(v3_scale(v3_load(&sums->backdrop, i), vsplat(1 / (float)film->samples)));
    if (is_linear(film)) return (Exposed){light, backdrop};

    const vmask is_lit = vless(vsplat(0), v3_peak(light));
    if (!vany(is_lit)) return (Exposed){v3_grey(vsplat(0)), backdrop};
    const vvec3 color =
        v3_scale(tone_map(film->tonemap, light), vselect(is_lit, vsplat(1), vsplat(0)));
    return (Exposed){
        color, v3_subtract(backdrop, v3_multiply(backdrop, has_alpha(film) ? v3_grey(v3_peak(color))
                                                                           : color))};
}

/* Premultiplied. */
typedef struct {
    vvec3 color;
    vfloat alpha;
} Matte;

/* With alpha, the colour is coded for the file. One alpha cannot pass channels unequally. It passes
 * their mean, and a tint's surplus becomes the colour that it would have over mid grey. Viewers
 * blend the codes themselves, so a glow needs as much alpha as its brightest code to look right
 * over black. */
SIMD Matte matte_of(const Channels *sums, const Film *film, int i) {
    const Exposed exposed = expose(sums, film, i);
    const vvec3 shown = exposed.backdrop;
    if (!has_alpha(film)) return (Matte){v3_add(exposed.color, shown), vsplat(1)};

    const vfloat least = vmin(vmin(shown.x, shown.y), shown.z);
    const vvec3 surplus = v3_subtract(shown, v3_grey(least));
    const vfloat clear = least + (surplus.x + surplus.y + surplus.z) * (1 / 3.0F);
    const vvec3 color = v3_along(exposed.color, surplus, vsplat(MID_GREY));
    if (is_linear(film)) return (Matte){color, 1 - clear};

    const vvec3 code = v3_saturate(v3_encode_srgb(color));
    return (Matte){code, vmax(1 - clear, v3_peak(code))};
}

/* Where the file will hold no alpha, the colour is `bleed`, so that scaling the picture leaves no
 * fringe: neither a dark one, nor one in the hue of a glow that is too faint to show. */
SIMD vvec3 unmultiplied(Matte matte, vvec3 bleed, const Film *film) {
    const vfloat half_code =
        vsplat(film->format.bit_depth == 8 ? 0.5F / UINT8_MAX : 0.5F / UINT16_MAX);
    return v3_saturate(v3_select(vless(matte.alpha, half_code), bleed,
                                 v3_scale(matte.color, 1 / vmax(matte.alpha, half_code))));
}

/* In short loops, of which the CPU can overlap many turns. */
static void encode_planes(Codes *codes, int count) {
    for (int plane = 0; plane < 3; plane++) {
        float *light = codes->planes[plane];
        for (int i = 0; i < count; i += LANES) vstore(light + i, encode_srgb(vload(light + i)));
    }
}

/* Blending after tone mapping keeps the edge smooth however bright either side is. */
void KERNEL(develop_light)(Codes *restrict codes, const Film *film, const Channels *marble,
                           const Channels *background, int count) {
    for (int i = 0; i < count; i += LANES) {
        const Matte front = matte_of(marble ? marble : background, film, i);
        Matte matte = front;
        if (marble && background) {
            const Matte behind = matte_of(background, film, i);
            const vfloat coverage = vload(marble->coverage + i) / (float)film->samples;
            matte = (Matte){v3_along(v3_scale(front.color, coverage), behind.color, 1 - coverage),
                            vmix(behind.alpha, front.alpha, coverage)};
        }

        vvec3 code = matte.color;
        if (has_alpha(film) && !is_linear(film)) {
            code = unmultiplied(matte,
                                marble ? unmultiplied(front, front.color, film)
                                       : v3_encode_srgb(v3_saturate(v3_color(film->hidden))),
                                film);
        }
        vstore(codes->planes[0] + i, code.x);
        vstore(codes->planes[1] + i, code.y);
        vstore(codes->planes[2] + i, code.z);
        vstore(codes->planes[3] + i, matte.alpha);
    }
    if (!has_alpha(film) && !is_linear(film)) encode_planes(codes, count);
}

void KERNEL(fill_out)(Channels *restrict sums, const Film *film, int count) {
    for (int i = 0; i < count; i += LANES) {
        const vfloat gain = (float)film->samples / (vload(sums->coverage + i) + 1e-30F);
        for (int plane = 0; plane + 1 < CHANNEL_PLANES; plane++)
            vstore(sums->planes[plane] + i, vload(sums->planes[plane] + i) * gain);
    }
}

void KERNEL(develop_data)(Codes *restrict codes, const Film *film, const Channels *sums,
                          int count) {
    for (int i = 0; i < count; i += LANES) {
        for (int plane = 0; plane < 3; plane++) {
            const vfloat mean = vload(sums->planes[plane] + i) / (float)film->samples;
            vstore(codes->planes[plane] + i,
                   is_linear(film) ? mean : vsaturate(mean * film->gain + film->bias));
        }
        vstore(codes->planes[3] + i, vsplat(1));
    }
}

#include "render/film/film.h"

#include "render/film/srgb_simd.h"
#include "render/film/tone_maps_simd.h"
#include "render/span_simd.h"

/* Far past white, and its square is finite. */
#define MOST_LIGHT 1e15F

#define MID_GREY 0.18F

SIMD vvec3 tone_map(int tonemap, vvec3 light) {
    light = (vvec3){vmin(light.x, vsplat(MOST_LIGHT)), vmin(light.y, vsplat(MOST_LIGHT)),
                    vmin(light.z, vsplat(MOST_LIGHT))};
    switch (tonemap) {
    case TONEMAP_ACES: return v3_saturate(aces(light));
    case TONEMAP_NEUTRAL: return v3_saturate(neutral(light));
    case TONEMAP_AGX: return v3_saturate(agx(light));
    default: return v3_saturate(light);
    }
}

/* What light leaves of the backdrop: all of it if light can add up, and else only the room left.
 * With alpha, that is the room in the brightest channel. */
SIMD vvec3 beside_light(const Film *film, vvec3 backdrop, vvec3 color) {
    if (is_linear(film)) return backdrop;
    return v3_subtract(
        backdrop,
        v3_multiply(backdrop, film->format.channels == 4 ? v3_grey(v3_peak(color)) : color));
}

void KERNEL(develop)(Layer *restrict layer, const Film *film, bool has_backdrop, int count) {
    const bool is_aces = film->tonemap == TONEMAP_ACES && !is_linear(film);
    const float exposure = is_aces ? film->exposure / 0.6F : film->exposure; /* as three.js does */
    const vfloat gain = vsplat(exposure / (float)film->samples),
                 mean = vsplat(1 / (float)film->samples);
    for (int i = 0; i < count; i += LANES) {
        vvec3 color = v3_scale(v3_load(&layer->light, i), gain);
        if (!is_linear(film)) color = tone_map(film->tonemap, color);
        if (has_backdrop) {
            const vvec3 shown = beside_light(
                film, v3_saturate(v3_scale(v3_load(&layer->backdrop, i), mean)), color);
            v3_store(&layer->backdrop, i, shown);
            if (film->format.channels == 3) color = v3_add(color, shown);
        }
        v3_store(&layer->light, i, color);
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

/* Premultiplied, and coded for the file. */
typedef struct {
    vvec3 color;
    vfloat alpha;
} Matte;

/* One alpha cannot pass channels unequally. It passes their mean, and a tint's surplus becomes the
 * colour that it would have over mid grey. Viewers blend the codes themselves, so a glow needs as
 * much alpha as its brightest code to look right over black. */
SIMD Matte matte_of(const Layer *layer, const Film *film, int i) {
    const vvec3 shown = v3_load(&layer->backdrop, i);
    const vfloat least = vmin(vmin(shown.x, shown.y), shown.z);
    const vvec3 surplus = v3_subtract(shown, v3_grey(least));
    const vfloat clear = least + (surplus.x + surplus.y + surplus.z) * (1 / 3.0F);
    const vvec3 color = v3_along(v3_load(&layer->light, i), surplus, vsplat(MID_GREY));
    if (is_linear(film)) return (Matte){color, 1 - clear};
    const vvec3 code = v3_saturate(v3_encode_srgb(color));
    return (Matte){code, vmax(1 - clear, v3_peak(code))};
}

/* Where there is no alpha, the colour is that of the ball's nearest edge, or a shade like it, so
 * that scaling the picture leaves no dark fringe. */
void KERNEL(composite_with_alpha)(Layer *restrict behind, const Layer *ball, const float *coverage,
                                  const Film *film, int count) {
    const float trace = 1e-7F;
    for (int i = 0; i < count; i += LANES) {
        Matte matte = matte_of(behind, film, i);
        vvec3 bleed = v3_encode_srgb(v3_color(film->hidden));
        if (ball) {
            const Matte front = matte_of(ball, film, i);
            matte = (Matte){v3_mix(matte.color, front.color, vload(coverage + i)),
                            vmix(matte.alpha, front.alpha, vload(coverage + i))};
            bleed = v3_scale(front.color, 1 / (front.alpha + trace));
        }
        const vvec3 straight =
            v3_scale(v3_along(matte.color, bleed, vsplat(trace)), 1 / (matte.alpha + trace));
        v3_store(&behind->light, i, is_linear(film) ? matte.color : v3_saturate(straight));
        vstore(behind->backdrop.x + i, matte.alpha);
    }
}

/* Picks a cloud's colours from its seed. Hues are picked in Björn Ottosson's Oklab, where equal
 * steps look equal, so that seeds spread evenly over what the eye can tell apart. */
#include "scene/seed/palette.h"

#include "base/hash.h"
#include "scene/color/color_spaces.h"

/* The hue is in turns. */
static Color from_oklch(double lightness, double chroma, double hue) {
    const Vec3 color = from_oklab(lab_of_polar(lightness, chroma, hue));
    return (Color){{(float)color.x, (float)color.y, (float)color.z}};
}

/* Rounds to 8-bit sRGB codes, so that a frame can store the colour as "#rrggbb". */
static Color rounded(Color color) {
    for (int c = 0; c < 3; c++)
        color.rgb[c] =
            (float)srgb_to_linear(round(255 * linear_to_srgb(fmax(color.rgb[c], 0))) / 255);
    return color;
}

/* The search finds the most chroma at which no channel is negative. */
Color vivid(double hue, double strength, double peak) {
    double chroma = 0.4;
    while (color_peak(color_scale(from_oklch(1, chroma, hue), -1)) > 0) chroma -= 0.002;
    const Color color = from_oklch(1, strength * chroma, hue);
    return rounded(color_scale(color, peak / color_peak(color)));
}

/* Fisher and Yates's shuffle, as far as that rank. */
Color shuffled_color(const Colors *palette, uint64_t seed, int rank) {
    Colors left = *palette;
    for (int i = 0;; i++) {
        Color *picked =
            &left.colors[hash_at(seed ^ hash_text("shuffle"), i) % (uint64_t)left.count];
        if (i == rank % palette->count) return *picked;
        *picked = left.colors[--left.count];
    }
}

/* The mixing is of sRGB codes, as a designer's shades and tints are. */
Color shade_of(Color color, double lightness) {
    for (int c = 0; c < 3; c++)
        color.rgb[c] = (float)srgb_to_linear(
            mix(linear_to_srgb(color.rgb[c]), lightness > 0, fabs(lightness)));
    return rounded(color);
}

/* A blend of two of the user's colours would have a third hue. So the ramp goes from one to the
 * next through black or white. The seed also picks how light the depths are, and where the ramp
 * changes colour, since those are what tell small avatars apart. */
static void choose_own_colors(MarbleParams *marble, uint64_t seed) {
    static const double DEPTHS[] = {-0.88, -0.55, 0, 0.7}, LIGHT_DEPTHS[] = {-1, 0, 0.45, 0.85};
    const Color first = shuffled_color(&marble->palette, seed, 0),
                second = shuffled_color(&marble->palette, seed, 1);
    const bool is_light = first.rgb[0] + first.rgb[1] > 1.4F; /* a dark shade of it would be mud */
    const double depths = (is_light ? LIGHT_DEPTHS : DEPTHS)[hash_at(seed, 0) % LENGTH_OF(DEPTHS)];
    const bool has_one_hue = hash_unit(seed, 1) < 0.25;
    const float change = (float)round(mix(20, 55, hash_unit(seed, 2))) / 100;
    const Color between =
        shade_of(first, depths > 0 || (depths < 0 && hash_unit(seed, 3) < 0.4) ? -1 : 1);
    marble->volume_color_a = shade_of(first, depths);
    marble->volume_stops =
        has_one_hue
            ? (Stops){1, {shade_of(first, depths == 0 ? -0.6 : 0)}, {change}}
            : (Stops){3, {first, between, second}, {change * 0.75F, change, change * 1.25F}};
    marble->volume_color_b = has_one_hue ? shade_of(first, depths < 0 ? 0.75 : -0.8)
                                         : shade_of(second, mix(-0.4, 0.5, hash_unit(seed, 4)));
}

/* Dark yellow is mud, so hues drift towards yellow as they brighten, as a painter's
 * highlights do. */
static void choose_any_colors(MarbleParams *marble, uint64_t seed) {
    const double yellow = 0.29;
    const double from_yellow = mix(0.09, 0.87, hash_unit(seed, 0)), body = yellow + from_yellow;
    const double drift = copysign(mix(0.05, 0.24, hash_unit(seed, 1)), from_yellow - 0.58);
    const double tip = clamp(body + drift, yellow, yellow + 1);
    marble->volume_color_a = vivid(body - drift / 2, 0.95, 0.012);
    marble->volume_stops = (Stops){1, {vivid(body, 1, mix(0.2, 0.4, hash_unit(seed, 2)))}, {0.35F}};
    marble->volume_color_b = vivid(tip, mix(0.75, 1, hash_unit(seed, 3)), 1);
}

void choose_palette(marbler_scene *scene) {
    const uint64_t seed = hash_text(scene->marble.seed.chars) ^ hash_text("palette");
    (scene->marble.palette.count > 0 ? choose_own_colors : choose_any_colors)(&scene->marble, seed);
    scene->tracks[PARAM_volume_color_a] = scene->tracks[PARAM_volume_color_b] = NULL;
}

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

/* The search finds the most chroma at which no channel is negative. The result is rounded to
 * 8-bit sRGB codes, so that a frame can store it as "#rrggbb". */
Color vivid(double hue, double strength, double peak) {
    double chroma = 0.4;
    while (color_peak(color_scale(from_oklch(1, chroma, hue), -1)) > 0) chroma -= 0.002;
    Color color = from_oklch(1, strength * chroma, hue);
    color = color_scale(color, peak / color_peak(color));
    for (int c = 0; c < 3; c++)
        color.rgb[c] =
            (float)srgb_to_linear(round(255 * linear_to_srgb(fmax(color.rgb[c], 0))) / 255);
    return color;
}

/* Dark yellow is mud, so hues drift towards yellow as they brighten, as a painter's
 * highlights do. */
void choose_palette(marbler_scene *scene) {
    const double yellow = 0.29;
    const uint64_t seed = hash_text(scene->marble.seed.chars) ^ hash_text("palette");
    const double from_yellow = mix(0.09, 0.87, hash_unit(seed, 0)), body = yellow + from_yellow;
    const double drift = copysign(mix(0.05, 0.24, hash_unit(seed, 1)), from_yellow - 0.58);
    const double tip = clamp(body + drift, yellow, yellow + 1);
    scene->marble.volume_color_a = vivid(body - drift / 2, 0.95, 0.012);
    scene->marble.volume_stops =
        (Stops){1, {vivid(body, 1, mix(0.2, 0.4, hash_unit(seed, 2)))}, {0.35F}};
    scene->marble.volume_color_b = vivid(tip, mix(0.75, 1, hash_unit(seed, 3)), 1);
    scene->tracks[PARAM_volume_color_a] = scene->tracks[PARAM_volume_color_b] = NULL;
}

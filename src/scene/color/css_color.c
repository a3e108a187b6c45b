/* Parses the colours of CSS Color Module Level 4: names, hexadecimal codes and functions such as
 * rgb() and oklch(). An argument that is out of range is clamped where the specification says so.
 * A colour outside sRGB is then clipped to it, channel by channel. */
#include "scene/color/css_color.h"

#include "base/text.h"
#include "image/color_space.h"
#include "scene/color/color_spaces.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Vec3 light;
    double alpha;
} CssColor;

static Vec3 from_srgb(double red, double green, double blue) {
    return (Vec3){srgb_to_linear(red), srgb_to_linear(green), srgb_to_linear(blue)};
}

static CssColor unpack(unsigned long code, int bits, bool has_alpha) {
    const unsigned long full = (1UL << bits) - 1;
    double parts[4] = {[3] = 1};
    for (int c = 2 + has_alpha; c >= 0; c--, code >>= bits)
        parts[c] = (double)(code & full) / (double)full;
    return (CssColor){from_srgb(parts[0], parts[1], parts[2]), parts[3]};
}

/* The "#" is optional, since YAML takes it for a comment. But without it, "123" is a number. */
static bool parse_hex(const char *text, CssColor *color) {
    const char *digits = *text == '#' ? text + 1 : text_after(text, "0x") ? text + 2 : text;
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    const bool is_short = length == 3 || length == 4;
    if (digits[length] || !(length == 6 || length == 8 || is_short) ||
        (is_short && *text != '#' && strspn(digits, "0123456789") == length))
        return false;
    *color = unpack(strtoul(digits, NULL, 16), is_short ? 4 : 8, length % 4 == 0);
    return true;
}

typedef enum { RGB, HSL, HWB, LAB, LCH, OKLAB, OKLCH, SPACE } Model;

/* What 100% is worth in each argument; HUE is an angle, which is read in turns. */
#define HUE 0
static const struct {
    const char *name;
    Model model;
    double wholes[4];
} FUNCTIONS[] = {{"rgb(", RGB, {255, 255, 255, 1}},   {"rgba(", RGB, {255, 255, 255, 1}},
                 {"hsl(", HSL, {HUE, 100, 100, 1}},   {"hsla(", HSL, {HUE, 100, 100, 1}},
                 {"hwb(", HWB, {HUE, 100, 100, 1}},   {"lab(", LAB, {100, 125, 125, 1}},
                 {"lch(", LCH, {100, 150, HUE, 1}},   {"oklab(", OKLAB, {1, 0.4, 0.4, 1}},
                 {"oklch(", OKLCH, {1, 0.4, HUE, 1}}, {"color(", SPACE, {1, 1, 1, 1}}};

/* Reads a number, a percentage of `whole`, an angle or "none". Returns the rest of the text, or
 * NULL if there is no such argument. */
static const char *read_argument(const char *text, double whole, double *number) {
    static const struct {
        const char *unit;
        double a_turn;
    } ANGLES[] = {{"turn", 1},  {"rad", 2 * PI},   {"grad", 400},
                  {"deg", 360}, {"\xc2\xb0", 360}, {"", 360}};
    *number = 0;
    if (text_after(text, "none")) return text + strlen("none");
    text = text_read_number(text, number);
    if (!text || fabs(*number) > 1e9) return NULL;
    text = text_skip_spaces(text);
    for (size_t i = 0; whole == HUE && i < LENGTH_OF(ANGLES); i++) {
        if (!text_after(text, ANGLES[i].unit)) continue;
        *number /= ANGLES[i].a_turn;
        return text + strlen(ANGLES[i].unit);
    }
    if (*text == '%') *number = *number * whole / 100;
    return text + (*text == '%');
}

/* Three numbers and perhaps an alpha, separated by commas or spaces, and the closing bracket. */
static bool read_arguments(const char *text, const double wholes[4], double numbers[4]) {
    numbers[3] = 1;
    for (int i = 0; i < 4 && !(i == 3 && *text == ')'); i++) {
        text += (i > 0 && *text == ',') || (i == 3 && *text == '/');
        text = read_argument(text_skip_spaces(text), wholes[i], &numbers[i]);
        if (!text) return false;
        text = text_skip_spaces(text);
    }
    return strcmp(text, ")") == 0;
}

static Vec3 from_rgb(const double n[3]) {
    return from_srgb(clamp(n[0], 0, 255) / 255, clamp(n[1], 0, 255) / 255,
                     clamp(n[2], 0, 255) / 255);
}

static Vec3 from_hsl(double hue, double saturation, double lightness) {
    double srgb[3];
    hsl_to_srgb(srgb, hue, fmax(saturation, 0) / 100, lightness / 100);
    return from_srgb(srgb[0], srgb[1], srgb[2]);
}

/* White and black that add up to 100 or more leave none of the hue. */
static Vec3 from_hwb(double hue, double white, double black) {
    double srgb[3];
    hsl_to_srgb(srgb, hue, 1, 0.5);
    for (int c = 0; c < 3; c++)
        srgb[c] = (srgb[c] * fmax(100 - white - black, 0) + white) / fmax(white + black, 100);
    return from_srgb(srgb[0], srgb[1], srgb[2]);
}

/* The L, a and b of lab() or oklab(), or of their polar forms. `white` is the greatest L. */
static Vec3 clamped_lab(const double n[3], double white, bool is_polar) {
    const double lightness = clamp(n[0], 0, white);
    return is_polar ? lab_of_polar(lightness, fmax(n[1], 0), n[2]) : (Vec3){lightness, n[1], n[2]};
}

/* `n` is the function's three arguments. False if color() names an unknown space. */
static bool from_model(Vec3 *light, Model model, const double n[3], const char *space) {
    switch (model) {
    case RGB: *light = from_rgb(n); return true;
    case HSL: *light = from_hsl(n[0], n[1], n[2]); return true;
    case HWB: *light = from_hwb(n[0], n[1], n[2]); return true;
    case LAB:
    case LCH:
        *light = color_matrix_apply(color_matrix_of_relative_xyz((struct Chromaticity)WHITE_D50),
                                    lab_to_relative_xyz(clamped_lab(n, 100, model == LCH)));
        return true;
    case OKLAB:
    case OKLCH: *light = from_oklab(clamped_lab(n, 1, model == OKLCH)); return true;
    default: *light = (Vec3){n[0], n[1], n[2]}; return from_space_called(light, space);
    }
}

static bool parse(const char *text, CssColor *color) {
    for (size_t i = 0; i < LENGTH_OF(FUNCTIONS); i++) {
        const char *rest = text_after(text, FUNCTIONS[i].name);
        if (!rest) continue;
        char space[32] = "";
        int length = 0;
        if (FUNCTIONS[i].model == SPACE && sscanf(rest, "%31s%n", space, &length) != 1)
            return false;
        double numbers[4];
        if (!read_arguments(rest + length, FUNCTIONS[i].wholes, numbers)) return false;
        color->alpha = numbers[3];
        return from_model(&color->light, FUNCTIONS[i].model, numbers, space);
    }
    const long code = text_equals(text, "transparent") ? 0 : color_named(text);
    if (code < 0) return parse_hex(text, color);
    *color = unpack((unsigned long)code, 8, text_equals(text, "transparent"));
    return true;
}

bool css_color_parse(const char *text, Color *color) {
    CssColor parsed;
    if (!parse(text, &parsed) || parsed.alpha < 1) return false;
    *color = (Color){{(float)clamp(parsed.light.x, 0, 1), (float)clamp(parsed.light.y, 0, 1),
                      (float)clamp(parsed.light.z, 0, 1)}};
    return true;
}

bool css_color_is_translucent(const char *text) {
    CssColor parsed;
    return parse(text, &parsed) && parsed.alpha < 1;
}

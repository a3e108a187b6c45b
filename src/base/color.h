/* Linear RGB colours, and conversions from sRGB and HSL. */
#pragma once

#include "base/maths.h"

/* Linear light with the sRGB primaries. */
typedef struct {
    float rgb[3];
} Color;

#define MID_GREY 0.18F

/* The transfer curve of IEC 61966-2-1. */
static inline double srgb_to_linear(double code) {
    return code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4);
}

static inline double linear_to_srgb(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static inline float color_peak(Color color) {
    const float red_green = color.rgb[0] > color.rgb[1] ? color.rgb[0] : color.rgb[1];
    return red_green > color.rgb[2] ? red_green : color.rgb[2];
}

static inline Color color_add(Color a, Color b) {
    return (Color){{a.rgb[0] + b.rgb[0], a.rgb[1] + b.rgb[1], a.rgb[2] + b.rgb[2]}};
}

static inline Color color_scale(Color color, double k) {
    for (int c = 0; c < 3; c++) color.rgb[c] = (float)(color.rgb[c] * k);
    return color;
}

static inline Color color_mix(Color a, Color b, double t) {
    for (int c = 0; c < 3; c++) a.rgb[c] = (float)mix(a.rgb[c], b.rgb[c], t);
    return a;
}

/* The hue is in turns. Each channel is a trapezium wave in the hue, a third of a turn after the
 * channel before. */
static inline void hsl_to_srgb(double srgb[3], double hue, double saturation, double lightness) {
    const double swing = saturation * fmin(lightness, 1 - lightness);
    for (int c = 0; c < 3; c++) {
        const double from_opposite = fabs(fract(hue - c / 3.0) - 0.5);
        srgb[c] = lightness + swing * clamp(12 * from_opposite - 3, -1, 1);
    }
}

#pragma once

#include <math.h>

/* Linear light with the sRGB primaries. */
typedef struct {
    float rgb[3];
} Color;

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

/* The colour spaces of CSS Color 4, from its specification. Each gives linear sRGB, which may lie
 * outside 0 to 1. */
#pragma once

#include "base/maths.h"

#include <stdbool.h>

/* From Björn Ottosson's Oklab. CIE L*a*b* is in image/color_space.h. */
Vec3 from_oklab(Vec3 lab);

/* The L, a and b of a colour in LCh or Oklch. The hue is in turns. */
static inline Vec3 lab_of_polar(double lightness, double chroma, double hue) {
    return (Vec3){lightness, chroma * cos(2 * PI * hue), chroma * sin(2 * PI * hue)};
}

/* Converts a colour in place from a space that color() can name. False for any other name. */
bool from_space_called(Vec3 *color, const char *name);

/* The colour spaces of CSS Color 4, from its specification. Each gives linear sRGB, which may lie
 * outside 0 to 1. */
#pragma once

#include "base/maths.h"

#include <stdbool.h>

/* Björn Ottosson's. */
Vec3 from_oklab(Vec3 lab);

/* CIE's, under D50. */
Vec3 from_lab(Vec3 lab);

/* From a lightness, a chroma and a hue in turns. */
static inline Vec3 lab_of_polar(double lightness, double chroma, double hue) {
    return (Vec3){lightness, chroma * cos(2 * PI * hue), chroma * sin(2 * PI * hue)};
}

/* One that color() can name. False for any other name. */
bool from_space_called(Vec3 *color, const char *name);

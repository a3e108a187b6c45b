#pragma once

#include "base/color.h"

#include <stdbool.h>

/* Reads "#rrggbb", "#rgb", "hsl(240, 70%, 60%)", "rgb(0, 128, 255)" or a name. All are sRGB. */
bool css_color_parse(const char *text, Color *color);

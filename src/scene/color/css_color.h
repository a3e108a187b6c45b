/* Colours as CSS Color 4 writes them. */
#pragma once

#include "base/color.h"

#include <stdbool.h>

/* Reads an opaque colour, or hex digits with no "#". A colour outside sRGB is clipped to it. */
bool css_color_parse(const char *text, Color *color);

/* Whether the text is a colour that is refused only because of its alpha. */
bool css_color_is_translucent(const char *text);

/* The sRGB code 0xrrggbb of a CSS colour name, or -1. */
long color_named(const char *name);

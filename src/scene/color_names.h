#pragma once

/* The sRGB code 0xrrggbb of a CSS colour name, or -1. */
long color_named(const char *name);

#pragma once

#include "image/png_strip.h"

#include <stdio.h>

/* Writes a whole file round its strips, top first. Colour is tagged sRGB; grey is data, and has no
 * tag. A failure shows in ferror(). */
void write_png(FILE *file, marbler_format format, const Piece *strips, int count);

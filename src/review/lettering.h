/* Draws the labels of a contact sheet. */
#pragma once

#include "image/canvas.h"

/* In pixels, with the space after a letter and under a line. */
enum { LETTER_WIDTH = 6, LINE_HEIGHT = 9 };

/* Writes lines from a top left corner, on a canvas of 8-bit colour. A line that is longer than
 * `letters` loses its start, and a letter outside ASCII is a box. */
void draw_text(Canvas *canvas, const char *text, int left, int top, int letters, int scale);

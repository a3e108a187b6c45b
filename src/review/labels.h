/* Draws the labels of a contact sheet, in the built-in font. */
#pragma once

#include "image/canvas.h"

typedef struct {
    int left, top, width, height; /* of its place on the canvas, in pixels */
    double em;                    /* the size of its letters */
} LabelBox;

/* The height in pixels of a label of so many lines. */
int label_height(int lines, double em);

/* Writes on a canvas of 8-bit colour. A line that is too long loses its start, and a letter that
 * the font lacks is a box. It needs a build with HAS_TEXT. */
marbler_status draw_label(Canvas *canvas, const char *text, LabelBox box, marbler_error *error);

/* Writes PNG files from strips (png_strip.h), which threads compress independently. */
#pragma once

#include "image/png_strip.h"

#include <stdio.h>

typedef struct {
    marbler_format format;
    bool is_data;         /* and so not tagged sRGB */
    const char *metadata; /* kept in an iTXt chunk; may be NULL */
} PngHead;

/* Writes a whole file round its strips, top first. A failure shows in ferror(). */
void write_png(FILE *file, const PngHead *head, const Piece *strips, int count);

/* The same for a single picture, whose strips it makes. False if memory runs out. */
bool write_whole_png(FILE *file, const PngHead *head, Painter painter);

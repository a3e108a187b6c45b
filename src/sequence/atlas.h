/* Where frames lie on a sprite sheet, and that as TexturePacker's "JSON Hash". */
#pragma once

#include "sequence/run.h"

#include <stdio.h>

typedef struct {
    Size frame, sheet;
    int columns, padding;
} Atlas;

marbler_status atlas_lay_out(Atlas *atlas, const Run *run, Size frame, marbler_error *error);

/* The top left pixel of the frame that comes `index`th. */
int atlas_x(const Atlas *atlas, int index);
int atlas_y(const Atlas *atlas, int index);

void atlas_write(FILE *file, const Atlas *atlas, const FrameList *frames, double fps,
                 const char *image);

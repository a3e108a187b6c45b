/* Which way up a photograph is. */
#pragma once

#include "image/image.h"

#include <stdbool.h>

/* How to show the stored rows: first mirror them, and then perhaps make them columns. */
typedef struct {
    bool flip_x, flip_y, transpose;
} Orientation;

/* Reads a JPEG's APP1 segment. False, with the orientation unchanged, if it holds none. */
bool exif_read_orientation(Orientation *orientation, const uint8_t *segment, size_t size);

#pragma once

#include "image/image.h"

#include <stdio.h>

enum { PNG_FIRST_BYTE = 0x89 };

/* The caller frees the image, even after a failure. */
marbler_status image_read_png(Image *image, FILE *file, marbler_error *error);

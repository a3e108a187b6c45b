#pragma once

#include "image/image.h"

#include <stdio.h>

enum { JPEG_FIRST_BYTE = 0xff };

/* The image comes out upright. The caller frees it, even after a failure. */
marbler_status image_read_jpeg(Image *image, FILE *file, marbler_error *error);

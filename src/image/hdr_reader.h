#pragma once

#include "image/image.h"

#include <stdio.h>

enum { HDR_FIRST_BYTE = '#' };

/* The caller frees the image, even after a failure. */
marbler_status image_read_hdr(Image *image, FILE *file, marbler_error *error);

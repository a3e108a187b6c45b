/* A reader for each image format. It fills in a Raster with the file's samples and with what the
 * file says about them, and converts nothing. The caller frees the raster, even after a failure. */
#pragma once

#include "image/raster.h"

#include <stdio.h>

/* The file is at its start. */
typedef marbler_status Reader(Raster *raster, FILE *file, marbler_error *error);

Reader raster_read_png, raster_read_jpeg, raster_read_webp, raster_read_tiff, raster_read_hdr,
    raster_read_exr;

enum { PNG_FIRST_BYTE = 0x89 };

/* Where Marbler keeps a frame's metadata: in JPEG APP15 segments that start with the mark and its
 * NUL, and in a WebP chunk. */
#define JPEG_METADATA_MARK "marbler"
#define WEBP_METADATA_CHUNK "mrbl"
enum { JPEG_METADATA_APP = 15 };

/* Unpacks a TIFF's strips or tiles into a Raster. tiff_reader.c decides what the samples mean. */
#pragma once

#include "image/raster.h"

#include <tiffio.h>

/* The most that one strip or tile may take. */
#define MAX_TIFF_BLOCK_BYTES (1L << 31)

/* Stands for a failure that libtiff has explained to its error handler. It never leaves
 * raster_read_tiff(). */
#define TIFF_DAMAGED MARBLER_WRITE_FAILED

/* How the picture's samples are stored. A "band" is one of the samples that each pixel has. */
typedef struct {
    TIFF *tiff;
    uint16_t photometric, bits, format, bands;
    bool is_planar;             /* each band has strips or tiles of its own */
    int alpha_band;             /* it counts only if the raster has alpha */
    const uint16_t *palette[3]; /* red, green and blue, or NULLs */
} TiffLayout;

/* The raster's size, model and alpha are set. */
marbler_status tiff_read_samples(Raster *raster, const TiffLayout *layout, marbler_error *error);

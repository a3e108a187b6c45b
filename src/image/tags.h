/* EXIF and XMP: the blocks of tags that PNG, JPEG, WebP and TIFF files all carry. Each function
 * adds what it finds to a raster's description, and passes over a block that it cannot make sense
 * of. */
#pragma once

#include "image/raster.h"

/* Reads the orientation, unless one is set already, and a camera's mark for Adobe RGB. The block
 * may start with JPEG's "Exif" prefix. */
void exif_describe(Raster *raster, const uint8_t *block, size_t size);

/* Reads where a partial panorama lies, from the GPano tags of Google's Photo Sphere. */
void xmp_describe(Raster *raster, const char *packet, size_t size);

/* Reads the XMP or EXIF in one of a PNG's text chunks. The text may be overwritten. */
void png_text_describe(Raster *raster, const char *keyword, char *text);

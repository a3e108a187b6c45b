/* Resizes images, flat or latitude-longitude. Even a sun of one texel keeps its power and position.
 * Samples must be finite, since some are read with a weight of 0. */
#pragma once

#include "image/image.h"

/* Flags. By default an image is latitude-longitude, so it wraps from right to left, and its codes
 * are linear. RESAMPLE_SRGB decodes codes as sRGB, and RESAMPLE_FLAT is for an ordinary picture.
 * With RESAMPLE_TILING as well, that picture wraps both ways. */
enum { RESAMPLE_SRGB = 1, RESAMPLE_FLAT = 2, RESAMPLE_TILING = 4 };

/* Resamples `source` to the size of `sum`, which is floats, and adds it in. */
marbler_status image_add_resampled(Image *sum, const Image *source, int flags,
                                   marbler_error *error);

/* Makes a copy in floats. The caller frees it, even after a failure. */
marbler_status image_resampled(Image *copy, const Image *source, int width, int height, int flags,
                               marbler_error *error);

/* As image_resampled(), but it replaces the image. */
marbler_status image_resize(Image *image, int width, int height, int flags, marbler_error *error);

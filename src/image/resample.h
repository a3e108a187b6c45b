/* Resizes images. A small sun keeps its power and its place. */
#pragma once

#include "image/image.h"

/* Without these, an image is latitude-longitude and its codes are linear. */
enum { RESAMPLE_SRGB = 1, RESAMPLE_FLAT = 2 };

/* Adds an image to one of floats, whatever their sizes. */
marbler_status image_add_resampled(Image *sum, const Image *source, int flags,
                                   marbler_error *error);

/* Makes a copy in floats. The caller frees it, even after a failure. */
marbler_status image_resampled(Image *copy, const Image *source, int width, int height, int flags,
                               marbler_error *error);

/* The same in place. */
marbler_status image_resize(Image *image, int width, int height, int flags, marbler_error *error);

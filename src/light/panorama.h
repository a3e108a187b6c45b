/* Latitude-longitude images of light: three channels of linear floats. */
#pragma once

#include "image/map.h"

/* Black, and half as tall as it is wide. */
marbler_status panorama_create(Image *panorama, int width, marbler_error *error);

/* Turns a loaded image into a panorama in place. Integer samples are sRGB. */
marbler_status panorama_linearize(Image *image, marbler_error *error);

static inline float *panorama_row(const Image *panorama, int y) {
    return panorama->floats + 3 * (size_t)y * (size_t)panorama->width;
}

/* Latitude-longitude images of light: three channels of linear floats. */
#pragma once

#include "image/map.h"

/* Each makes a panorama that is half as tall as it is wide: a black one, or one whose texels are
 * all still to be written. */
marbler_status panorama_create(Image *panorama, int width, marbler_error *error);
marbler_status panorama_create_unset(Image *panorama, int width, marbler_error *error);

/* Replaces an image that was read from a file with a panorama, no wider than `most_width`.
 * The caller frees the panorama, even after a failure. */
marbler_status panorama_from_image(Image *panorama, int most_width, marbler_error *error);

static inline float *panorama_row(const Image *panorama, int y) {
    return panorama->floats + 3 * (size_t)y * (size_t)panorama->width;
}

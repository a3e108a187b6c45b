#include "light/panorama.h"

#include "base/color.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>

/* Thousands of times the sun's disc in a photograph, and low enough that sums stay finite. */
#define MAX_RADIANCE 1e9F

marbler_status panorama_create(Image *panorama, int width, marbler_error *error) {
    *panorama = (Image){.width = width, .height = width / 2, .channels = 3};
    panorama->floats = calloc(image_sample_count(panorama), sizeof *panorama->floats);
    return panorama->floats ? MARBLER_OK : NO_MEMORY(error);
}

static marbler_status decode_srgb(Image *image, marbler_error *error) {
    Image linear = {.width = image->width, .height = image->height, .channels = 3};
    linear.floats = allocate(image_sample_count(&linear), sizeof *linear.floats);
    if (!linear.floats) return NO_MEMORY(error);
    PARALLEL
    for (int y = 0; y < image->height; y++) {
        float *row = panorama_row(&linear, y);
        for (int i = 0; i < 3 * image->width; i++) {
            const double code = image->codes[image_index(image, i / 3, y, i % 3)];
            row[i] = (float)srgb_to_linear(code / UINT16_MAX);
        }
    }
    image_free(image);
    *image = linear;
    return MARBLER_OK;
}

marbler_status panorama_linearize(Image *image, marbler_error *error) {
    if (image->codes) return decode_srgb(image, error);
    const size_t count = image_sample_count(image);
    for (size_t i = 0; i < count; i++) {
        if (image->floats[i] > MAX_RADIANCE) image->floats[i] = MAX_RADIANCE;
    }
    return MARBLER_OK;
}

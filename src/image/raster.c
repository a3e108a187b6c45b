/* The memory of a raster. raster_to_image.c has the conversion. */
#include "image/raster.h"

#include "base/error.h"

#include <stdlib.h>

static Image *with_channels(Raster *raster) {
    raster->samples.channels = model_channels(raster->model) + (raster->alpha != ALPHA_NONE);
    return &raster->samples;
}

marbler_status raster_make_codes(Raster *raster, marbler_error *error) {
    return image_make_codes(with_channels(raster), error);
}

marbler_status raster_make_floats(Raster *raster, marbler_error *error) {
    return image_make_floats(with_channels(raster), error);
}

marbler_status raster_set_profile(Raster *raster, const void *profile, size_t size,
                                  marbler_error *error) {
    if (size == 0) return MARBLER_OK;
    uint8_t *copy = malloc(size);
    if (!copy) return NO_MEMORY(error);
    free(raster->space.profile);
    raster->space.profile = memcpy(copy, profile, size);
    raster->space.profile_size = size;
    return MARBLER_OK;
}

void raster_free(Raster *raster) {
    image_free(&raster->samples);
    free(raster->space.profile);
    free(raster->metadata);
    *raster = (Raster){0};
}

/* The Radiance reader, and the conversion of whatever primaries it finds. */
#include "fuzz.h"

#include "image/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *file = fmemopen((void *)data, size, "rb");
    Raster raster = {0};
    Image image = {.is_light = true};
    marbler_error error;
    if (raster_read_hdr(&raster, file, &error) == MARBLER_OK &&
        image_sample_count(&raster.samples) < 1 << 16 &&
        image_from_raster(&image, &raster, &error) == MARBLER_OK) {
        for (size_t i = 0; i < image_sample_count(&image); i++)
            REQUIRE(isfinite(image.floats[i]) && image.floats[i] >= 0);
    }
    image_free(&image);
    raster_free(&raster);
    fclose(file);
    return 0;
}

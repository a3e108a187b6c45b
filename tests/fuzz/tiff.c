/* The unpacking of a TIFF's samples, and the conversion of every colour model that it can give. */
#include "fuzz.h"

#include "image/readers.h"

#include <sys/mman.h>
#include <tiffio.h>
#include <unistd.h>

/* A sparse file of a few bytes may rightly give a picture of gigabytes, which would only slow the
 * search. So every page must be small, and have no children. */
static bool is_small(int descriptor) {
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    TIFF *tiff = TIFFFdOpen(descriptor, "", "rm");
    if (!tiff) return false;
    bool fits = true;
    do {
        uint32_t width = 0, height = 0;
        TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
        TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
        fits = width <= 64 && height <= 64 &&
               (TIFFIsTiled(tiff) ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff)) < 1 << 20 &&
               !TIFFGetField(tiff, TIFFTAG_SUBIFD, &(uint16_t){0}, &(uint64_t *){NULL});
    } while (fits && TIFFReadDirectory(tiff));
    TIFFCleanup(tiff);
    return fits;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *file = fdopen(memfd_create("tiff", 0), "rb");
    REQUIRE(pwrite(fileno(file), data, size, 0) == (ssize_t)size);
    Raster raster = {.wants_alpha = true};
    Image image = {.keeps_alpha = size % 2, .is_light = size / 2 % 2};
    marbler_error error;
    if (is_small(fileno(file)) && raster_read_tiff(&raster, file, &error) == MARBLER_OK &&
        image_from_raster(&image, &raster, &error) == MARBLER_OK) {
        for (size_t i = 0; i < image_sample_count(&image); i++)
            REQUIRE(isfinite(image_sample(&image, i)) && image_sample(&image, i) >= 0);
    }
    image_free(&image);
    raster_free(&raster);
    fclose(file);
    return 0;
}

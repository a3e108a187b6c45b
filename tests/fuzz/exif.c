/* The parsers of the tags that pictures carry: EXIF, XMP, and both within a PNG's text. */
#include "fuzz.h"

#include "image/file_kinds.h"
#include "image/tags.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Raster raster = {0};
    exif_describe(&raster, data, size);
    xmp_describe(&raster, (const char *)data, size);
    char *text = strndup((const char *)data, size);
    png_text_describe(&raster, "Raw profile type APP1", text);
    free(text);

    const Crop crop = raster.crop;
    REQUIRE(crop.left >= 0 && crop.left <= 1 && crop.width >= 0 && crop.width <= 1 &&
            crop.top >= 0 && crop.height >= 0 && crop.top + crop.height < 1.001);
    REQUIRE(raster.orientation >= 0);
    REQUIRE(refuse_as_image(data, size, &(marbler_error){0}) == MARBLER_BAD_INPUT);
    return 0;
}

#include "fuzz.h"

#include "image/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Orientation orientation = {0};
    if (!exif_read_orientation(&orientation, data, size))
        REQUIRE(!orientation.flip_x && !orientation.flip_y && !orientation.transpose);
    Crop crop = {0};
    xmp_read_crop(&crop, (const char *)data, size);
    REQUIRE(crop.left >= 0 && crop.left <= 1 && crop.width >= 0 && crop.width <= 1 &&
            crop.top >= 0 && crop.height >= 0 && crop.top + crop.height < 1.001);
    return 0;
}

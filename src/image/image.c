/* An image's memory, and the limits on its size. */
#include "image/image.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

/* These keep every index into a map within 31 bits. */
enum { MAX_SIDE = 65535, MAX_TEXELS = 1 << 28 };

marbler_status image_set_size(Image *image, long width, long height, marbler_error *error) {
    if (width < 1 || height < 1) return BAD_INPUT(error, "the image has no pixels");
    if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_TEXELS) {
        return BAD_INPUT(error, "%ldx%ld is past the limit of %d pixels a side and %d megapixels",
                         width, height, MAX_SIDE, MAX_TEXELS / 1000000);
    }
    image->width = (int)width;
    image->height = (int)height;
    return MARBLER_OK;
}

marbler_status image_make_codes(Image *image, marbler_error *error) {
    image->codes = allocate(image_sample_count(image), sizeof *image->codes);
    return image->codes ? MARBLER_OK : NO_MEMORY(error);
}

marbler_status image_make_floats(Image *image, marbler_error *error) {
    image->floats = allocate_zeros(image_sample_count(image), sizeof *image->floats);
    return image->floats ? MARBLER_OK : NO_MEMORY(error);
}

marbler_status image_make_unset_floats(Image *image, marbler_error *error) {
    image->floats = allocate(image_sample_count(image), sizeof *image->floats);
    return image->floats ? MARBLER_OK : NO_MEMORY(error);
}

void image_free(Image *image) {
    free(image->codes);
    free(image->floats);
    *image = (Image){0};
}

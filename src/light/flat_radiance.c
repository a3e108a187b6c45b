/* Packs a square of light, and ever smaller copies of it. */
#include "light/flat_radiance.h"

#include "base/error.h"
#include "base/maths.h"

void halve_square(Image *image) {
    const ptrdiff_t side = image->width / 2, row = (ptrdiff_t)3 * image->width;
    for (ptrdiff_t y = 0; y < side; y++) {
        for (ptrdiff_t x = 0; x < side; x++) {
            const float *from = image->floats + 2 * y * row + 6 * x;
            for (int c = 0; c < 3; c++)
                image->floats[3 * (y * side + x) + c] =
                    (from[c] + from[c + 3] + from[row + c] + from[row + c + 3]) / 4;
        }
    }
    image->width = image->height = (int)side;
}

marbler_status flat_radiance_create(Map *map, Image *image, Isa isa, marbler_error *error) {
    const int mips = ilogb(image->width); /* down to 2 by 2 */
    TRY(map_create(map, image->width, image->height, RADIANCE_WORDS, mips, error));
    float peak = 1e-20F;
    double sum = 0;
    RUN_KERNEL(isa, measure_radiance, &peak, &sum, image->floats, (int)image_sample_count(image));
    map->unit = ldexpf(1, ilogbf(fmaxf(peak, 1)) + 2 - MANTISSA_BITS - EXPONENT_MAX);
    for (int mip = 0; mip < mips; mip++) {
        if (mip > 0) halve_square(image);
        Map level = map_mip(map, mip);
        for (int y = 0; y < level.height; y++)
            RUN_KERNEL(isa, pack_radiance, map_texel(&level, 0, y),
                       image->floats + image_index(image, 0, y, 0), level.width, 1 / map->unit);
        map_fill_border(&level, POLES_CLAMP);
    }
    return MARBLER_OK;
}

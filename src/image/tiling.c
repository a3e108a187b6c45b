/* Resamples a picture to sides that are powers of two, and builds its wrapping mips. */
#include "image/tiling.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/color_map.h"
#include "image/resample.h"

marbler_status tiling_create(Tiling *tiling, int width, int height, marbler_error *error) {
    *tiling =
        (Tiling){.copies_across = 1, .copies_down = 1, .aspect = (float)height / (float)width};
    return map_create(&tiling->map, width, height, VECTOR_WORDS, 1 + ilogb(min_int(width, height)),
                      error);
}

/* The last mip has one texel or two. It becomes the mean, so that the far distance is even. */
void tiling_finish(Tiling *tiling) {
    map_fill_mips_with(&tiling->map, POLES_WRAP);
    Map last = map_mip(&tiling->map, tiling->map.mips - 1);
    uint16_t *first = map_texel(&last, 0, 0),
             *second = map_texel(&last, last.width - 1, last.height - 1);
    for (int c = 0; c < 3; c++) {
        first[c] = second[c] = (uint16_t)((first[c] + second[c]) / 2);
        tiling->mean.rgb[c] = (float)first[c] * last.unit;
    }
    map_fill_border(&last, POLES_WRAP);
}

static int nearest_power_of_two(double side) { return (int)exp2(round(log2(fmax(side, 1)))); }

/* The map's texels to one of the picture's. Neither side shrinks unless `most_side` forces it. */
static double stretch_of(const Image *picture, int most_side) {
    const int longer = max_int(picture->width, picture->height),
              shorter = min_int(picture->width, picture->height);
    int side = map_side_for(longer, most_side);
    if (side < most_side && nearest_power_of_two((double)shorter * side / longer) < shorter)
        side *= 2;
    return (double)side / longer;
}

static marbler_status fill(Tiling *tiling, Image *color, const Image *picture, Color matte,
                           int most_side, marbler_error *error) {
    const double stretch = stretch_of(picture, most_side);
    const int width = nearest_power_of_two(picture->width * stretch),
              height = nearest_power_of_two(picture->height * stretch);
    TRY(picture_over_matte(color, picture, matte, error));
    TRY(image_resize(color, width, height, RESAMPLE_FLAT | RESAMPLE_TILING, error));
    TRY(tiling_create(tiling, max_int(width, height / 2), max_int(height, width / 2), error));
    const Map *map = &tiling->map;
    tiling->copies_across = map->width / width;
    tiling->copies_down = map->height / height;
    tiling->aspect = (float)picture->height / (float)picture->width;
    PARALLEL
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            const float *light = color->floats + image_index(color, x & (width - 1), y % height, 0);
            for (int c = 0; c < 3; c++) map_texel(map, x, y)[c] = code_of(light[c]);
        }
    }
    tiling_finish(tiling);
    return MARBLER_OK;
}

marbler_status tiling_from_picture(Tiling *tiling, const Image *picture, Color matte, int most_side,
                                   marbler_error *error) {
    Image color = {0};
    const marbler_status status = fill(tiling, &color, picture, matte, most_side, error);
    image_free(&color);
    return status;
}

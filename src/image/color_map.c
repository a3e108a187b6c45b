/* Builds the mipmap of a picture: resamples it to sides that are powers of two, and packs each
 * level. color_map.h describes the result. */
#include "image/color_map.h"

#include "base/color.h"
#include "base/error.h"
#include "base/tasks.h"
#include "image/resample.h"

int map_side_for(int own, int most) {
    int side = 4;
    while (side < most && side != own && side < own * 3 / 2) side *= 2;
    return side;
}

/* Colours are weighed by their alpha before any are blended, so that hidden ones do not leak. */
static void separate_row(Image *color, Image *alpha, const Image *picture, const float *linear,
                         int y) {
    for (int x = 0; x < picture->width; x++) {
        const double opacity = image_alpha(picture, x, y);
        alpha->codes[image_index(alpha, x, y, 0)] = code_of(opacity);
        for (int c = 0; c < 3; c++) {
            const size_t i = image_index(picture, x, y, c);
            double light = 0;
            if (picture->codes) {
                const int byte = picture->codes[i] / 257;
                light = mix(linear[byte], linear[byte + 1], picture->codes[i] % 257 / 257.0);
            }
            color->codes[image_index(color, x, y, c)] =
                code_of(picture->codes ? light * opacity : lesser(picture->floats[i], opacity));
        }
    }
}

static marbler_status separate(Image *color, Image *alpha, const Image *picture,
                               marbler_error *error) {
    *color = (Image){picture->width, picture->height, .channels = 3};
    *alpha = (Image){picture->width, picture->height, .channels = 1};
    float linear[UINT8_MAX + 2];
    for (size_t i = 0; i < LENGTH_OF(linear); i++)
        linear[i] = (float)srgb_to_linear((double)i / UINT8_MAX);
    TRY(image_make_codes(color, error));
    TRY(image_make_codes(alpha, error));
    PARALLEL
    for (int y = 0; y < picture->height; y++) separate_row(color, alpha, picture, linear, y);
    return MARBLER_OK;
}

marbler_status picture_over_matte(Image *color, const Image *picture, Color matte,
                                  marbler_error *error) {
    Image alpha;
    const marbler_status status = separate(color, &alpha, picture, error);
    const bool has_alpha = status == MARBLER_OK && picture->channels == 4;
    for (size_t i = 0; has_alpha && i < image_sample_count(color); i++)
        color->codes[i] =
            code_of(image_sample(color, i) + (1 - image_sample(&alpha, i / 3)) * matte.rgb[i % 3]);
    image_free(&alpha);
    return status;
}

static marbler_status fill(Map *map, Image *color, Image *alpha, const Image *picture, int flags,
                           marbler_error *error) {
    TRY(separate(color, alpha, picture, error));
    TRY(image_resize(color, map->width, map->height, flags, error));
    TRY(image_resize(alpha, map->width, map->height, flags, error));
    PARALLEL
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            uint16_t *texel = map_texel(map, x, y);
            for (int c = 0; c < 3; c++)
                texel[c] = code_of(color->floats[image_index(color, x, y, c)]);
            texel[3] = code_of(alpha->floats[image_index(alpha, x, y, 0)]);
        }
    }
    map_fill_mips(map);
    return MARBLER_OK;
}

marbler_status color_map_create(Map *map, const Image *picture, int most_side, bool is_flat,
                                marbler_error *error) {
    const int width = map_side_for(picture->width, most_side),
              height = map_side_for(picture->height, is_flat ? most_side : most_side / 2);
    TRY(map_create(map, width, height, COLOR_WORDS, 1 + ilogb(min_int(width, height)), error));
    Image color, alpha;
    const marbler_status status =
        fill(map, &color, &alpha, picture, is_flat ? RESAMPLE_FLAT : 0, error);
    image_free(&color);
    image_free(&alpha);
    return status;
}

marbler_status color_map_of_masks(Map *map, const uint8_t *white, const uint8_t *opaque, int width,
                                  int height, marbler_error *error) {
    TRY(map_create(map, width, height, COLOR_WORDS, 1 + ilogb(min_int(width, height)), error));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, white++, opaque++) {
            uint16_t *texel = map_texel(map, x, y);
            texel[0] = texel[1] = texel[2] = code_of_byte(*white);
            texel[3] = code_of_byte(*opaque > *white ? *opaque : *white);
        }
    }
    map_fill_mips(map);
    return MARBLER_OK;
}

/* The recipe for a *plate*, the picture of background.image. It is cropped to the frame's shape,
 * laid over a matte colour and resampled to the frame's pixels. */
#include "render/assets/assets.h"

#include "image/color_map.h"
#include "image/resample.h"

/* The longest side of the mipmap that rays through glass read. They show the plate small. */
enum { MOST_MAP_SIDE = 2048 };

BEGIN_RECIPES
typedef struct {
    const Image *image;
    Size size;
    Color matte;
    int unused; /* fills what would be padding */
} PlateRecipe;
END_RECIPES

/* Lays a texel of premultiplied light over the matte, and returns linear light. The blend is of
 * sRGB codes, as a browser's is, so that a picture looks the same whether its file holds codes
 * or floats. */
static float light_over_matte(double premultiplied, double alpha, double matte_code) {
    if (alpha >= 1) return (float)lesser(premultiplied, 1);
    const double code = alpha > 0 ? linear_to_srgb(lesser(premultiplied / alpha, 1)) : 0;
    return (float)srgb_to_linear(mix(matte_code, code, alpha));
}

/* Cuts the picture to the frame's shape, and lays it over the matte. */
static marbler_status crop(Image *cropped, const PlateRecipe *recipe, marbler_error *error) {
    const Image *image = recipe->image;
    const double scale = fmin((double)image->width / recipe->size.width,
                              (double)image->height / recipe->size.height);
    *cropped = (Image){max_int((int)round(scale * recipe->size.width), 1),
                       max_int((int)round(scale * recipe->size.height), 1), .channels = 3};
    TRY(image->codes ? image_make_codes(cropped, error) : image_make_floats(cropped, error));
    const int left = (image->width - cropped->width) / 2,
              top = (image->height - cropped->height) / 2;
    for (int c = 0; c < 3; c++) {
        const double matte_code = linear_to_srgb(recipe->matte.rgb[c]);
        for (int y = 0; y < cropped->height; y++) {
            for (int x = 0; x < cropped->width; x++) {
                const double alpha = lesser(image_alpha(image, left + x, top + y), 1),
                             own = image_sample(image, image_index(image, left + x, top + y, c));
                const size_t i = image_index(cropped, x, y, c);
                if (image->codes) cropped->codes[i] = code_of(mix(matte_code, own, alpha));
                if (!image->codes) cropped->floats[i] = light_over_matte(own, alpha, matte_code);
            }
        }
    }
    return MARBLER_OK;
}

static marbler_status make_plate(void *asset, const void *bytes, const Context *context,
                                 marbler_error *error) {
    (void)context;
    const PlateRecipe *recipe = bytes;
    Plate *plate = asset;
    Image cropped = {0};
    marbler_status status = crop(&cropped, recipe, error);
    if (status == MARBLER_OK)
        status = image_resampled(&plate->pixels, &cropped, recipe->size.width, recipe->size.height,
                                 RESAMPLE_SRGB | RESAMPLE_FLAT, error);
    image_free(&cropped);
    TRY(status);
    return color_map_create(&plate->map, &plate->pixels, MOST_MAP_SIDE, true, error);
}

static void free_plate(void *plate) {
    map_free(&((Plate *)plate)->map);
    image_free(&((Plate *)plate)->pixels);
}

const Plate *acquire_plate(Lease *lease, const Image *image, Size size, Color matte) {
    static const AssetKind KIND = {sizeof(Plate), sizeof(PlateRecipe), make_plate,
                                   .free = free_plate};
    return lease_acquire(lease, &KIND, &(PlateRecipe){.image = image, .size = size, .matte = matte},
                         "background.image");
}

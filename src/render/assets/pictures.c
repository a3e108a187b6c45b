/* The recipe that turns an image into a mipmap, no finer than the frame can show. */
#include "render/assets/assets.h"

#include "image/color_map.h"

BEGIN_RECIPES
typedef struct {
    const Image *image;
    int most_side, is_flat;
} PictureRecipe;
END_RECIPES

static marbler_status make_picture(void *map, const void *bytes, const Context *context,
                                   marbler_error *error) {
    (void)context;
    const PictureRecipe *recipe = bytes;
    return color_map_create(map, recipe->image, recipe->most_side, recipe->is_flat, error);
}

const Map *acquire_picture(Lease *lease, const Image *image, int most_side, bool is_flat,
                           const char *key) {
    static const AssetKind KIND = {sizeof(Map), sizeof(PictureRecipe), make_picture,
                                   .free = free_map_asset};
    return lease_acquire(lease, &KIND, &(PictureRecipe){image, most_side, is_flat}, key);
}

const Map *acquire_round_picture(Lease *lease, const Image *image, double footprint,
                                 const char *key) {
    return image
               ? acquire_picture(lease, image, picture_side_of(texels_round(footprint)), false, key)
               : NULL;
}

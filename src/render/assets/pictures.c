/* The recipes for colour pictures in a marble: one that is wrapped round it, and a flat inlay,
 * which may be built in. Each becomes a mipmap no finer than the frame can show. */
#include "render/assets/assets.h"

#include "image/color_map.h"

/* The longest side, in texels, of a picture from a file and of a built-in drawing. */
enum { MOST_SIDE = 4096, MOST_DRAWN_SIDE = 1024 };

BEGIN_RECIPES
typedef struct {
    const Image *image;
    int most_side, is_flat;
} PictureRecipe;

typedef struct {
    int keyword, side;
} DrawingRecipe;
END_RECIPES

static marbler_status make_picture(void *map, const void *bytes, const Context *context,
                                   marbler_error *error) {
    (void)context;
    const PictureRecipe *recipe = bytes;
    return color_map_create(map, recipe->image, recipe->most_side, recipe->is_flat, error);
}

static marbler_status make_drawing(void *map, const void *bytes, const Context *context,
                                   marbler_error *error) {
    (void)context;
    const DrawingRecipe *recipe = bytes;
    Image drawing;
    marbler_status status =
        (recipe->keyword == INLAY_FIRS ? draw_firs : draw_flower)(&drawing, recipe->side, error);
    if (status == MARBLER_OK) status = color_map_create(map, &drawing, recipe->side, true, error);
    image_free(&drawing);
    return status;
}

static const AssetKind PICTURE = {sizeof(Map), sizeof(PictureRecipe), make_picture,
                                  .free = free_map_asset},
                       DRAWING = {sizeof(Map), sizeof(DrawingRecipe), make_drawing,
                                  .free = free_map_asset};

static int side_of(double texels) { return (int)exp2(ceil(log2(clamp(texels, 64, MOST_SIDE)))); }

const Map *acquire_round_picture(Lease *lease, const Image *image, double footprint,
                                 const char *key) {
    const PictureRecipe recipe = {image, side_of(texels_round(footprint)), .is_flat = false};
    return image ? lease_acquire(lease, &PICTURE, &recipe, key) : NULL;
}

const Map *acquire_inlay_picture(Lease *lease, const Image *image, int keyword, double footprint) {
    const int side = side_of(1 / footprint);
    return image ? lease_acquire(lease, &PICTURE, &(PictureRecipe){image, side, .is_flat = true},
                                 "inlay.image")
                 : lease_acquire(lease, &DRAWING,
                                 &(DrawingRecipe){keyword, min_int(side, MOST_DRAWN_SIDE)},
                                 "inlay.image");
}

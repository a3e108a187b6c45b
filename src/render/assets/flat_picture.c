/* The recipes for flat pictures. Each becomes a mipmap no finer than the frame can show. A text is
 * drawn from its outlines at that size, and so is sharp in a frame of any size. */
#include "render/assets/flat_picture.h"

#include "base/features.h"
#include "image/color_map.h"

#include <stdio.h>

/* The longest side of a built-in drawing, in texels. */
enum { MOST_DRAWN_SIDE = 1024 };

/* The finest strokes of the built-in font, those of its accents and punctuation, in ems. */
#define THINNEST_STROKE 0.05

BEGIN_RECIPES
typedef struct {
    int keyword, side;
} DrawingRecipe;

typedef struct {
    const Font *font; /* NULL for the built-in one */
    Text text;
} TextRecipe;

typedef struct {
    TextRecipe of;
    InkBox ink;
    int width, height; /* in texels */
} TextMapRecipe;
END_RECIPES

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

static Lettering lettering_of(const TextRecipe *recipe) {
    return (Lettering){recipe->text.chars, recipe->font ? *recipe->font : (Font){0},
                       .is_centred = true};
}

static marbler_status make_ink_box(void *ink, const void *recipe, const Context *context,
                                   marbler_error *error) {
    (void)context;
    const Lettering lettering = lettering_of(recipe);
    return HAS_TEXT ? lettering_measure(ink, &lettering, error) : LACKS_TEXT(error);
}

static marbler_status make_text_map(void *map, const void *bytes, const Context *context,
                                    marbler_error *error) {
    (void)context;
    const TextMapRecipe *recipe = bytes;
    const Lettering lettering = lettering_of(&recipe->of);
    InkMask mask = {calloc((size_t)recipe->width, (size_t)recipe->height), recipe->width,
                    recipe->height};
    if (!mask.pixels) return NO_MEMORY(error);
    marbler_status status =
        HAS_TEXT ? lettering_draw(&mask, recipe->ink, &lettering, error) : LACKS_TEXT(error);
    if (status == MARBLER_OK)
        status = color_map_of_alpha(map, mask.pixels, mask.width, mask.height, error);
    free(mask.pixels);
    return status;
}

static const AssetKind DRAWING = {sizeof(Map), sizeof(DrawingRecipe), make_drawing,
                                  .free = free_map_asset},
                       INK_BOX = {sizeof(InkBox), sizeof(TextRecipe), make_ink_box, .free = NULL},
                       TEXT_MAP = {sizeof(Map), sizeof(TextMapRecipe), make_text_map,
                                   .free = free_map_asset};

/* The picture's place and size, with no map yet. `aspect` is its width over its height. */
static FlatPicture fitted(const FlatPictureSpec *spec, double aspect) {
    return (FlatPicture){.width =
                             (float)(spec->size * (spec->fits_height ? aspect : fmin(aspect, 1))),
                         .height = (float)(spec->size / (spec->fits_height ? 1 : fmax(aspect, 1))),
                         .x = (float)spec->offset.x,
                         .y = (float)spec->offset.y,
                         .tint = {{1, 1, 1}}};
}

static FlatPicture acquire_text(Lease *lease, const FlatPictureSpec *spec) {
    char key[MAX_NAME];
    snprintf(key, sizeof key, "%s.text", spec->group);
    TextMapRecipe recipe = {.of = {spec->files.font, *spec->text}};
    const InkBox ink = recipe.ink =
        *(const InkBox *)lease_acquire(lease, &INK_BOX, &recipe.of, key);
    if (ink.left >= ink.right || ink.bottom >= ink.top) return (FlatPicture){0};

    FlatPicture picture = fitted(spec, (ink.right - ink.left) / (ink.top - ink.bottom));
    recipe.width = picture_side_of(picture.width / spec->footprint);
    recipe.height = picture_side_of(picture.height / spec->footprint);
    picture.map = lease_acquire(lease, &TEXT_MAP, &recipe, key);
    picture.tint = spec->text_color;
    if (!spec->files.font)
        picture.thinnest = (float)(THINNEST_STROKE * picture.height / (ink.top - ink.bottom));
    return picture;
}

FlatPicture acquire_flat_picture(Lease *lease, const FlatPictureSpec *spec) {
    const Image *image = spec->files.image;
    if (*spec->text->chars) return acquire_text(lease, spec);
    if (!image && spec->drawing == NO_DRAWING) return (FlatPicture){0};

    char key[MAX_NAME];
    snprintf(key, sizeof key, "%s.image", spec->group);
    FlatPicture picture = fitted(spec, image ? (double)image->width / image->height : 1);
    const int side = picture_side_of(2 / spec->footprint); /* it may span the marble */
    picture.map =
        image ? acquire_picture(lease, image, side, true, key)
              : lease_acquire(lease, &DRAWING,
                              &(DrawingRecipe){spec->drawing, min_int(side, MOST_DRAWN_SIDE)}, key);
    return picture;
}

/* The recipes for flat pictures. Each becomes a mipmap no finer than the frame can show. A text is
 * drawn from its outlines at that size, and so is sharp in a frame of any size. */
#include "render/assets/flat_picture.h"

#include "base/features.h"
#include "image/color_map.h"

#include <stdio.h>

/* The longest side of a built-in drawing, in texels. */
enum { MOST_DRAWN_SIDE = 1024 };

/* What is fitted by its height shrinks if it would be wider than this, in radii. */
#define MOST_FITTED_WIDTH 1.7

/* The finest strokes of the built-in font, those of its accents and punctuation, in ems. */
#define THINNEST_STROKE 0.05

BEGIN_RECIPES
typedef struct {
    int keyword, side;
} DrawingRecipe;

typedef struct {
    const Font *font; /* NULL for the built-in one */
    Text text;
    double outline;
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
                       .is_centred = true, .swell = recipe->outline};
}

static marbler_status make_ink_box(void *ink, const void *recipe, const Context *context,
                                   marbler_error *error) {
    (void)context;
    const Lettering lettering = lettering_of(recipe);
    return HAS_TEXT ? lettering_measure(ink, &lettering, error) : LACKS_TEXT(error);
}

static marbler_status draw_text(uint8_t *pixels, const TextMapRecipe *recipe, double swell,
                                marbler_error *error) {
    Lettering lettering = lettering_of(&recipe->of);
    lettering.swell = swell;
    InkMask mask = {.width = recipe->width, recipe->height};
    mask.pixels = pixels;
    return HAS_TEXT ? lettering_draw(&mask, recipe->ink, &lettering, error) : LACKS_TEXT(error);
}

/* The letters are white, for the tint to colour, and their outline is black. */
static marbler_status make_text_map(void *map, const void *bytes, const Context *context,
                                    marbler_error *error) {
    (void)context;
    const TextMapRecipe *recipe = bytes;
    const size_t texels = (size_t)recipe->width * (size_t)recipe->height;
    uint8_t *outlined = calloc(2, texels);
    if (!outlined) return NO_MEMORY(error);
    uint8_t *plain = outlined + texels;
    marbler_status status = draw_text(plain, recipe, 0, error);
    if (status == MARBLER_OK && recipe->of.outline > 0)
        status = draw_text(outlined, recipe, recipe->of.outline, error);
    if (status == MARBLER_OK)
        status = color_map_of_masks(map, plain, outlined, recipe->width, recipe->height, error);
    free(outlined);
    return status;
}

static const AssetKind DRAWING = {sizeof(Map), sizeof(DrawingRecipe), make_drawing,
                                  .free = free_map_asset},
                       INK_BOX = {sizeof(InkBox), sizeof(TextRecipe), make_ink_box, .free = NULL},
                       TEXT_MAP = {sizeof(Map), sizeof(TextMapRecipe), make_text_map,
                                   .free = free_map_asset};

/* The picture's place and size, with no map yet. `aspect` is its width over its height. */
static FlatPicture fitted(const FlatPictureSpec *spec, double aspect) {
    const double size =
        spec->fits_height ? fmin(spec->size, MOST_FITTED_WIDTH / aspect) : spec->size;
    return (FlatPicture){.width = (float)(size * (spec->fits_height ? aspect : fmin(aspect, 1))),
                         .height = (float)(size / (spec->fits_height ? 1 : fmax(aspect, 1))),
                         .x = (float)spec->offset.x,
                         .y = (float)spec->offset.y,
                         .tint = {{1, 1, 1}}};
}

static FlatPicture acquire_text(Lease *lease, const FlatPictureSpec *spec) {
    char key[MAX_NAME];
    snprintf(key, sizeof key, "%s.text", spec->group);
    TextMapRecipe recipe = {.of = {spec->files.font, *spec->text, spec->outline}};
    const InkBox ink = recipe.ink =
        *(const InkBox *)lease_acquire(lease, &INK_BOX, &recipe.of, key);
    if (ink.left >= ink.right || ink.bottom >= ink.top) return (FlatPicture){0};

    FlatPicture picture = fitted(spec, (ink.right - ink.left) / (ink.top - ink.bottom));
    recipe.width = picture_side_of(picture.width / spec->footprint);
    recipe.height = picture_side_of(picture.height / spec->footprint);
    picture.map = lease_acquire(lease, &TEXT_MAP, &recipe, key);
    picture.tint = spec->text_color;
    if (!spec->files.font)
        picture.thinnest =
            (float)((spec->outline > 0 ? fmin(spec->outline, THINNEST_STROKE) : THINNEST_STROKE) *
                    picture.height / (ink.top - ink.bottom));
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

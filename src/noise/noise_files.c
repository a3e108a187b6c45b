/* Saves what the generators make, for other programs to use. */
#include "base/error.h"
#include "base/tasks.h"
#include "base/text.h"
#include "image/data_file.h"
#include "image/resample.h"
#include "noise/bake.h"
#include "noise/noise.h"
#include "scene/options.h"
#include "scene/resolve/resolve.h"
#include "scene/values/value.h"

static const Param SIZE = {.key = "size", KIND_SIZE(1, 16384)};

static marbler_status save_and_free(Image *image, marbler_status status, const char *path,
                                    marbler_error *error) {
    if (status == MARBLER_OK) status = data_save(image, path, error);
    image_free(image);
    return status;
}

static marbler_status make_map(Image *image, const marbler_scene *scene, bool is_height,
                               const char *size, Isa isa, marbler_error *error) {
    const MarbleParams *marble = &scene->marble;
    const Source *source = is_height ? &marble->height_map : &marble->displacement_map;
    MapRecipe recipe = is_height ? height_recipe(marble) : displacement_recipe(marble);
    if (size) TRY(value_parse(&SIZE, size, &recipe.size, error));
    if (source->keyword == MAP_GENERATED) return bake_map(image, &recipe, NULL, isa, error);
    Image file = {.keeps_alpha = recipe.source_channel == CHANNEL_ALPHA,
                  .keeps_sign = recipe.fractal.levels.normalize};
    TRY(map_image_load(&file, source, scene_array(scene, source->path.chars), error));
    const marbler_status status = level_image(image, &file, &recipe, isa, error);
    if (image->width == 0)
        *image = file;
    else
        image_free(&file);
    if (status != MARBLER_OK || !size) return status;
    return image_resize(image, recipe.size.width, recipe.size.height, 0, error);
}

marbler_status marbler_save_map(const marbler_scene *scene, const char *name, const char *size,
                                const char *path, marbler_error *error) {
    NOT_NULL(error, scene, name, path);
    const bool is_height = text_equals(name, "height");
    if (!is_height && !text_equals(name, "displacement"))
        return BAD_INPUT(error, "expected the map 'height' or 'displacement', got '%.100s'", name);
    marbler_options options;
    TRY(options_resolve(&options, NULL, error));
    TRY(marbler_scene_protect(scene, path, error));
    TRY(data_prepare(path, error));
    marbler_scene settled = *scene;
    scene_apply_overrides(&settled);
    Image image = {0};
    marbler_status status = MARBLER_OK;
    IN_TEAM(options.threads)
    status = make_map(&image, &settled, is_height, size, options.isa, error);
    return save_and_free(&image, status, path, error);
}

marbler_status marbler_save_noise(const marbler_noise *noise, const char *size, const char *path,
                                  marbler_error *error) {
    NOT_NULL(error, noise, path);
    Size parsed;
    if (!size)
        return BAD_INPUT(error, "noise has no size of its own; expected one such as 1024x512");
    TRY(value_parse(&SIZE, size, &parsed, error));
    TRY(data_prepare(path, error));
    Image image;
    return save_and_free(&image, noise_image(&image, noise, parsed, error), path, error);
}

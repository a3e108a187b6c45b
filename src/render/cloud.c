#include "render/cloud.h"

#include "base/error.h"
#include "base/hash.h"
#include "image/image_file.h"
#include "noise/bake.h"

/* Far finer than a 16-bit height, so it is a hard step without a division by zero. */
#define MIN_SMOOTHING 1e-6

#define RECIPE_OF(scene, map, channel_count)                                                       \
    ((MapRecipe){.fractal = {.frequency = (scene)->map##_frequency,                                \
                             .octaves = (scene)->map##_octaves,                                    \
                             .persistence = (scene)->map##_persistence,                            \
                             .lacunarity = (scene)->map##_lacunarity,                              \
                             .contrast = (scene)->map##_contrast,                                  \
                             .bias = (scene)->map##_bias,                                          \
                             .warp = (scene)->map##_warp},                                         \
                 .seed = hash_text((scene)->seed.chars) ^ hash_text(#map),                         \
                 .width = (scene)->map##_width,                                                    \
                 .channels = (channel_count)})

Cloud cloud_of(const marbler_scene *scene) {
    return (Cloud){.steps = scene->volume_iterations,
                   .per_step = 1 / (float)scene->volume_iterations,
                   .depth = (float)scene->volume_depth,
                   .sharpness = (float)(1 / fmax(scene->volume_smoothing, MIN_SMOOTHING)),
                   .strength = (float)scene->volume_displacement};
}

static marbler_status make_map(Map *map, const char *path, MapRecipe recipe, Isa isa,
                               marbler_error *error) {
    if (!*path) return bake_map(map, &recipe, isa, error);
    Image image;
    TRY(image_load(&image, path, error));
    const marbler_status status = map_from_image(map, &image, recipe.channels, error);
    image_free(&image);
    return status;
}

marbler_status cloud_make_height(Cloud *cloud, const marbler_scene *scene, Isa isa,
                                 marbler_error *error) {
    return make_map(&cloud->height, scene->height_path.chars,
                    RECIPE_OF(scene, height, HEIGHT_WORDS), isa, error);
}

marbler_status cloud_make_displacement(Cloud *cloud, const marbler_scene *scene, Isa isa,
                                       marbler_error *error) {
    return make_map(&cloud->displacement, scene->displacement_path.chars,
                    RECIPE_OF(scene, displacement, VECTOR_WORDS), isa, error);
}

void cloud_free(Cloud *cloud) {
    map_free(&cloud->height);
    map_free(&cloud->displacement);
}

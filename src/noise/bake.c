#include "noise/bake.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/tasks.h"

#include <stdlib.h>

#define RECIPE_OF(scene, map, channel_count)                                                       \
    ((MapRecipe){.fractal = {.noise = (Noise)(scene)->map##_noise,                                 \
                             .fold = (Fold)(scene)->map##_fractal,                                 \
                             .frequency = (scene)->map##_frequency,                                \
                             .octaves = (scene)->map##_octaves,                                    \
                             .persistence = (scene)->map##_persistence,                            \
                             .lacunarity = (scene)->map##_lacunarity,                              \
                             .warp = (scene)->map##_warp,                                          \
                             .wave = (Wave)(scene)->map##_wave,                                    \
                             .wave_axis = (scene)->map##_wave_axis,                                \
                             .distortion = (scene)->map##_distortion,                              \
                             .contrast = (scene)->map##_contrast,                                  \
                             .bias = (scene)->map##_bias,                                          \
                             .black_level = (scene)->map##_black_level,                            \
                             .white_level = (scene)->map##_white_level,                            \
                             .gamma = (scene)->map##_gamma,                                        \
                             .invert = (scene)->map##_invert},                                     \
                 .seed = hash_text((scene)->seed.chars) ^ hash_text(#map),                         \
                 .size = {(scene)->map##_width, (scene)->map##_width / 2},                         \
                 .channels = (channel_count)})

MapRecipe height_recipe(const marbler_scene *scene) { return RECIPE_OF(scene, height, 1); }
MapRecipe displacement_recipe(const marbler_scene *scene) {
    return RECIPE_OF(scene, displacement, 3);
}

static void bake_channel(Image *image, int channel, const Fractal *fractal, MapRow equator,
                         Isa isa) {
    PARALLEL
    for (int y = 0; y < image->height; y++) {
        MapRow row = equator;
        row.radius = (float)cos(row_latitude(y, image->height));
        row.y = (float)sin(row_latitude(y, image->height));
        KERNEL_FOR(isa, fractal_along)
        (fractal, &row, image->codes + image_index(image, 0, y, channel), image->channels);
    }
}

marbler_status bake_map(Image *image, const MapRecipe *recipe, Isa isa, marbler_error *error) {
    const int width = recipe->size.width;
    *image = (Image){.width = width, .height = recipe->size.height, .channels = recipe->channels};
    TRY(image_make_codes(image, error));
    float *cosines = calloc(2 * (size_t)width + MAX_LANES, sizeof *cosines);
    if (!cosines) return NO_MEMORY(error);
    float *sines = cosines + width;
    for (int x = 0; x < width; x++) {
        cosines[x] = (float)cos(column_longitude(x, width));
        sines[x] = (float)sin(column_longitude(x, width));
    }
    const MapRow equator = {cosines, sines, width, 1, 0};
    for (int channel = 0; channel < recipe->channels; channel++) {
        const Fractal fractal = fractal_make(&recipe->fractal, hash_at(recipe->seed, channel));
        bake_channel(image, channel, &fractal, equator, isa);
    }
    free(cosines);
    return MARBLER_OK;
}

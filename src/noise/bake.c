/* Bakes fractal noise into a latitude-longitude map, from the scene's keys for that map. */
#include "noise/bake.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/tasks.h"

#include <stdlib.h>

#define RECIPE_OF(marble, map, channel_count)                                                      \
    ((MapRecipe){.fractal = {.noise = (Noise)(marble)->map##_noise,                                \
                             .fold = (Fold)(marble)->map##_fractal,                                \
                             .wave = (Wave)(marble)->map##_wave,                                   \
                             .octaves = (marble)->map##_octaves,                                   \
                             .frequency = (marble)->map##_frequency,                               \
                             .persistence = (marble)->map##_persistence,                           \
                             .lacunarity = (marble)->map##_lacunarity,                             \
                             .warp = (marble)->map##_warp,                                         \
                             .wave_axis = (marble)->map##_wave_axis,                               \
                             .distortion = (marble)->map##_distortion,                             \
                             .levels = {(marble)->map##_contrast, (marble)->map##_bias,            \
                                        (marble)->map##_black_level, (marble)->map##_white_level,  \
                                        (marble)->map##_gamma, .invert = (marble)->map##_invert}}, \
                 .seed = (marble)->map##_map.keyword == MAP_GENERATED                              \
                             ? hash_text((marble)->seed.chars) ^ hash_text(#map)                   \
                             : 0,                                                                  \
                 .size = {(marble)->map##_width, (marble)->map##_width / 2},                       \
                 .channels = (channel_count)})

MapRecipe height_recipe(const MarbleParams *marble) {
    MapRecipe recipe = RECIPE_OF(marble, height, 1);
    recipe.source_channel = marble->height_channel;
    recipe.fractal.levels.normalize = marble->height_normalize;
    return recipe;
}

MapRecipe displacement_recipe(const MarbleParams *marble) {
    return RECIPE_OF(marble, displacement, 3);
}

static void bake_channel(Image *image, int channel, const Fractal *fractal, MapRow equator,
                         const atomic_bool *is_cancelled, Isa isa) {
    PARALLEL
    for (int y = 0; y < image->height; y++) {
        if (is_cancelled && *is_cancelled) continue;
        MapRow row = equator;
        row.radius = (float)cos(row_latitude(y, image->height));
        row.y = (float)sin(row_latitude(y, image->height));
        RUN_KERNEL(isa, fractal_along, fractal, &row,
                   image->codes + image_index(image, 0, y, channel), image->channels);
    }
}

marbler_status bake_map(Image *image, const MapRecipe *recipe, const atomic_bool *is_cancelled,
                        Isa isa, marbler_error *error) {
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
    const MapRow equator = {cosines, sines, .count = width, .radius = 1, .y = 0};
    for (int channel = 0; channel < recipe->channels; channel++) {
        const Fractal fractal = fractal_make(&recipe->fractal, hash_at(recipe->seed, channel));
        bake_channel(image, channel, &fractal, equator, is_cancelled, isa);
    }
    free(cosines);
    return is_cancelled && *is_cancelled ? CANCELLED(error) : MARBLER_OK;
}

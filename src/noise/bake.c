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

/* A cubic's error grows with the cube of its knots' spacing, as a share of a cell of the warp. It
 * then counts for more the further the warp reaches, and the steeper the noise is that it moves.
 * That makes its *gain*. At this spacing and gain, a map errs by under half of an 8-bit code. */
#define USUAL_KNOT_SPACING 0.05
#define USUAL_GAIN 4

static int knot_spacing_for(const Fractal *fractal, int height) {
    const FractalRecipe *recipe = &fractal->recipe;
    double slope = 0;
    for (int i = 0; i < recipe->octaves; i++)
        slope = hypot(slope, (double)fractal->octaves[i].amplitude * fractal->octaves[i].frequency);
    const Levels *levels = &recipe->levels;
    if (levels->gamma > 1) return 1; /* such a curve is infinitely steep at black */
    const double gain = fabs(fractal->warps->amplitude * slope * levels->contrast) *
                        (recipe->wave == WAVE_NONE
                             ? 1
                             : 2 * (fabs(recipe->distortion) +
                                    vec3_length(recipe->wave_axis) / (slope + 1e-9))) /
                        (fabs(levels->white_level - levels->black_level) + 1e-9),
                 rows_a_cell = height / (PI * fractal->warps->frequency + 1e-9);
    return (int)clamp(USUAL_KNOT_SPACING * rows_a_cell / cbrt(gain / USUAL_GAIN + 1e-9), 1,
                      (MOST_BAND_ROWS - 1.0) / (WARP_KNOTS - 1));
}

/* `columns` is a band with only its columns set. */
static void bake_channel(Image *image, int channel, const Fractal *fractal, const MapBand *columns,
                         const atomic_bool *is_cancelled, Isa isa) {
    const int spacing = knot_spacing_for(fractal, image->height),
              rows = (WARP_KNOTS - 1) * spacing + 1;
    PARALLEL
    for (int top = 0; top < image->height; top += rows) {
        if (is_cancelled && *is_cancelled) continue;
        MapBand band = *columns;
        band.knot_spacing = spacing;
        band.rows = min_int(rows, image->height - top);
        for (int row = 0; row < rows; row++) {
            band.cos_latitude[row] = (float)cos(row_latitude(top + row, image->height));
            band.sin_latitude[row] = (float)sin(row_latitude(top + row, image->height));
        }
        RUN_KERNEL(isa, fractal_over, fractal, &band,
                   image->codes + image_index(image, 0, top, channel), image->channels);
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
    const MapBand columns = {cosines, sines, .columns = width};
    for (int channel = 0; channel < recipe->channels; channel++) {
        const Fractal fractal = fractal_make(&recipe->fractal, hash_at(recipe->seed, channel));
        bake_channel(image, channel, &fractal, &columns, is_cancelled, isa);
    }
    free(cosines);
    return is_cancelled && *is_cancelled ? CANCELLED(error) : MARBLER_OK;
}

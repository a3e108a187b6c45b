/* Makes a height or displacement map from an image: picks its channels, and applies the same
 * levels that generated noise gets. */
#include "base/error.h"
#include "image/image_file.h"
#include "noise/bake.h"

marbler_status map_image_load(Image *image, const Source *source, const Array *array,
                              marbler_error *error) {
    if (array) return image_from_canvas(image, &array->canvas, error);
    if (source->keyword != FROM_FILE)
        return image_load_resource(image, resource_find("earth", "png"), error);
    return image_read(image, NULL, source->path.chars, error);
}

/* The `index`th of the map's samples. Luminance has the weights of Rec. 709. */
static float value_at(const Image *image, const MapRecipe *recipe, size_t index) {
    const size_t channels = (size_t)recipe->channels,
                 first = index / channels * (size_t)image->channels;
    const int channel = channels == 1 ? recipe->source_channel : (int)(index % channels);
    if (channel == CHANNEL_ALPHA) return image->channels == 4 ? image_sample(image, first + 3) : 1;
    if (image->channels == 1) return image_sample(image, first);
    if (channel != CHANNEL_LUMINANCE) return image_sample(image, first + (size_t)channel);
    return 0.2126F * image_sample(image, first) + 0.7152F * image_sample(image, first + 1) +
           0.0722F * image_sample(image, first + 2);
}

static bool are_neutral(const Levels *levels) {
    return levels->contrast == 1 && levels->bias == 0 && levels->black_level == 0 &&
           levels->white_level == 1 && levels->gamma == 1 && !levels->invert && !levels->normalize;
}

marbler_status level_image(Image *result, const Image *image, const MapRecipe *recipe, Isa isa,
                           marbler_error *error) {
    const Levels *levels = &recipe->fractal.levels;
    *result = (Image){0};
    if (are_neutral(levels) && recipe->source_channel == CHANNEL_RED) return MARBLER_OK;
    *result = (Image){image->width, image->height, .channels = recipe->channels};
    TRY(image_make_codes(result, error));
    const size_t count = image_sample_count(result);
    float least = levels->normalize ? INFINITY : 0, most = levels->normalize ? -INFINITY : 1;
    for (size_t i = 0; levels->normalize && i < count; i++) {
        least = fminf(least, value_at(image, recipe, i));
        most = fmaxf(most, value_at(image, recipe, i));
    }
    float values[16 * MAX_LANES] = {0};
    for (size_t first = 0, i = 0; first < count; first += i) {
        for (i = 0; i < LENGTH_OF(values) && first + i < count; i++)
            values[i] = fminf(
                (value_at(image, recipe, first + i) - least) / fmaxf(most - least, 1e-30F), 1e30F);
        RUN_KERNEL(isa, level_values, levels, values, (int)i, result->codes + first);
    }
    return MARBLER_OK;
}

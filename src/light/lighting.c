#include "light/lighting.h"

#include "base/error.h"
#include "image/resample.h"
#include "light/panorama.h"
#include "light/radiance_map.h"
#include "light/rooms.h"

#include <stdlib.h>

/* No prefiltered map is wider. */
enum { FILTERED_WIDTH = 4096 };

static marbler_status blur_into_map(Map *map, const Image *panorama, Lobe lobe, bool has_levels,
                                    Isa isa, marbler_error *error) {
    Image blurred = {0};
    marbler_status status = prefilter(&blurred, panorama, lobe, isa, error);
    /* Texels are large here, and clamping would leave a dimple at each pole. */
    if (status == MARBLER_OK) {
        status = has_levels ? radiance_levels_create(map, &blurred, error)
                            : radiance_map_create(map, &blurred, POLES_CROSS, error);
    }
    image_free(&blurred);
    return status;
}

static marbler_status light_classic(Lighting *lighting, const Image *panorama, double alpha,
                                    Isa isa, marbler_error *error) {
    lighting->reflectance = calloc(1, sizeof *lighting->reflectance);
    if (!lighting->reflectance) return NO_MEMORY(error);
    reflectance_integrate(lighting->reflectance, alpha);
    return blur_into_map(&lighting->diffuse, panorama, (Lobe){.alpha = 1}, false, isa, error);
}

static marbler_status light_with(Lighting *lighting, Image *panorama, const LightingRecipe *recipe,
                                 Isa isa, marbler_error *error) {
    const Source *source = recipe->source;
    TRY(source->keyword == FROM_FILE
            ? panorama_load(panorama, source->path.chars,
                            max_int(recipe->scenery_width, FILTERED_WIDTH), error)
            : room_create(panorama, source->keyword, error));
    TRY(blur_into_map(&lighting->reflection, panorama, recipe->reflection, recipe->is_glass, isa,
                      error));
    TRY(recipe->is_glass
            ? blur_into_map(&lighting->refraction, panorama, recipe->refraction, true, isa, error)
            : light_classic(lighting, panorama, recipe->reflection.alpha, isa, error));
    if (recipe->wants_key) TRY(key_light_find(&lighting->key, panorama, error));
    if (!recipe->wants_scenery) return MARBLER_OK;
    const int width = recipe->scenery_width;
    if (panorama->width > 2 * width)
        TRY(image_resize(panorama, width, min_int(width / 2, panorama->height), 0, error));
    return radiance_map_create(&lighting->scenery, panorama, POLES_CLAMP, error);
}

marbler_status lighting_create(Lighting *lighting, const LightingRecipe *recipe, Isa isa,
                               marbler_error *error) {
    Image panorama = {0};
    const marbler_status status = light_with(lighting, &panorama, recipe, isa, error);
    image_free(&panorama);
    return status;
}

void lighting_free(Lighting *lighting) {
    map_free(&lighting->reflection);
    map_free(&lighting->refraction);
    map_free(&lighting->diffuse);
    map_free(&lighting->scenery);
    free(lighting->reflectance);
}

Lighting lighting_scaled(Lighting lighting, double brightness) {
    Map *const maps[] = {&lighting.reflection, &lighting.refraction, &lighting.diffuse,
                         &lighting.scenery};
    for (size_t i = 0; i < sizeof maps / sizeof(Map *); i++) maps[i]->unit *= (float)brightness;
    lighting.key.direct = color_scale(lighting.key.direct, brightness);
    lighting.key.ambient = color_scale(lighting.key.ambient, brightness);
    return lighting;
}

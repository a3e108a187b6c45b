#include "light/lighting.h"

#include "base/error.h"
#include "image/image_file.h"
#include "light/panorama.h"
#include "light/radiance_map.h"
#include "light/studio.h"

static marbler_status open_panorama(Image *panorama, const char *path, marbler_error *error) {
    if (!path) return studio_create(panorama, error);
    TRY(image_load(panorama, path, error));
    return panorama_linearize(panorama, error);
}

static marbler_status blur_into_map(Map *map, const Image *panorama, Lobe lobe, Isa isa,
                                    marbler_error *error) {
    Image blurred = {0};
    marbler_status status = prefilter(&blurred, panorama, lobe, isa, error);
    /* Texels are large here, and clamping would leave a dimple at each pole. */
    if (status == MARBLER_OK) status = radiance_map_create(map, &blurred, POLES_CROSS, error);
    image_free(&blurred);
    return status;
}

static marbler_status light_with(Lighting *lighting, Image *panorama, const LightingRecipe *recipe,
                                 Isa isa, marbler_error *error) {
    TRY(open_panorama(panorama, recipe->path, error));
    TRY(blur_into_map(&lighting->reflection, panorama, recipe->lobe, isa, error));
    TRY(blur_into_map(&lighting->diffuse, panorama, (Lobe){.alpha = 1}, isa, error));
    reflectance_integrate(&lighting->reflectance, recipe->lobe.alpha);
    if (!recipe->wants_scenery) return MARBLER_OK;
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
    map_free(&lighting->diffuse);
    map_free(&lighting->scenery);
}

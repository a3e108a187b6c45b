#include "light/surroundings.h"

#include "base/error.h"
#include "image/resample.h"
#include "light/panorama.h"
#include "light/radiance_map.h"
#include "light/rooms.h"

/* No prefiltered map is wider. */
enum { FILTERED_WIDTH = 4096 };

marbler_status surroundings_blur(Map *map, const Surroundings *surroundings, Lobe lobe,
                                 bool has_levels, Isa isa, marbler_error *error) {
    Image blurred = {0};
    marbler_status status = prefilter(&blurred, &surroundings->panorama, lobe, isa, error);
    /* Texels are large here, and clamping would leave a dimple at each pole. */
    if (status == MARBLER_OK) {
        status = has_levels ? radiance_levels_create(map, &blurred, error)
                            : radiance_map_create(map, &blurred, POLES_CROSS, error);
    }
    image_free(&blurred);
    return status;
}

static marbler_status make_scenery(Map *scenery, const Image *panorama, int width,
                                   marbler_error *error) {
    if (panorama->width <= 2 * width)
        return radiance_map_create(scenery, panorama, POLES_CLAMP, error);
    Image small = {0};
    marbler_status status =
        image_resampled(&small, panorama, width, min_int(width / 2, panorama->height), 0, error);
    if (status == MARBLER_OK) status = radiance_map_create(scenery, &small, POLES_CLAMP, error);
    image_free(&small);
    return status;
}

marbler_status surroundings_create(Surroundings *surroundings, const SurroundingsRecipe *recipe,
                                   Isa isa, marbler_error *error) {
    const Source *source = recipe->source;
    Image *panorama = &surroundings->panorama;
    TRY(source->keyword == FROM_FILE
            ? panorama_load(panorama, source->path.chars,
                            max_int(recipe->scenery_width, FILTERED_WIDTH), error)
            : room_create(panorama, source->keyword, error));
    if (recipe->wants_diffuse) {
        TRY(surroundings_blur(&surroundings->diffuse, surroundings, (Lobe){.alpha = 1}, false, isa,
                              error));
    }
    if (recipe->wants_key) TRY(key_light_find(&surroundings->key, panorama, error));
    if (recipe->scenery_width == 0) return MARBLER_OK;
    return make_scenery(&surroundings->scenery, panorama, recipe->scenery_width, error);
}

void surroundings_free(Surroundings *surroundings) {
    image_free(&surroundings->panorama);
    map_free(&surroundings->diffuse);
    map_free(&surroundings->scenery);
}

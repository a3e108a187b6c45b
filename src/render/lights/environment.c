/* The assets that are made from an environment's panorama. */
#include "render/lights/environment.h"

#include "image/resample.h"
#include "light/prefilter.h"
#include "light/radiance_map.h"
#include "render/assets/assets.h"

BEGIN_RECIPES
typedef struct {
    const Image *panorama;
    /* The GGX lobe's alpha, or the scenery's angle of defocus. It is rounded to a float, so that
     * near ones share a map. */
    double blur;
    int width;
    Mips mips;
} PanoramaRecipe;
END_RECIPES

static marbler_status make_prefiltered(void *map, const void *bytes, const Context *context,
                                       marbler_error *error) {
    const PanoramaRecipe *recipe = bytes;
    Image blurred = {0};
    marbler_status status =
        prefilter(&blurred, recipe->panorama, recipe->blur, recipe->width, context->isa, error);
    if (status == MARBLER_OK)
        status = recipe->mips == WITH_MIPS
                     ? radiance_mips_create(map, &blurred, context->isa, error)
                     : radiance_map_create(map, &blurred, POLES_CROSS, context->isa, error);
    image_free(&blurred);
    return status;
}

enum { MOST_DEFOCUSED_ROWS = 2048 };

/* Shrinks a panorama until a texel is as wide as the blur, and then doubles it a few times, which
 * rounds the texels off much as a B-spline would. */
static marbler_status defocus(Image *soft, const Image *panorama, double blur,
                              marbler_error *error) {
    const int rows = (int)clamp(PI / blur, 4, min_int(panorama->height, MOST_DEFOCUSED_ROWS)),
              last_rows = min_int(4 << ilogb(2 * rows - 1), MOST_DEFOCUSED_ROWS);
    TRY(image_resampled(soft, panorama, 2 * rows, rows, 0, error));
    while (soft->height < last_rows) {
        const int next = min_int(2 * soft->height, last_rows);
        TRY(image_resize(soft, 2 * next, next, 0, error));
    }
    return MARBLER_OK;
}

/* Glass shows this map too, and makes it smaller, so it has mips. */
static marbler_status make_defocused(void *map, const void *bytes, const Context *context,
                                     marbler_error *error) {
    const PanoramaRecipe *recipe = bytes;
    Image soft = {0};
    marbler_status status = defocus(&soft, recipe->panorama, recipe->blur, error);
    if (status == MARBLER_OK) status = radiance_mips_create(map, &soft, context->isa, error);
    image_free(&soft);
    return status;
}

static marbler_status make_scenery(void *map, const void *bytes, const Context *context,
                                   marbler_error *error) {
    const PanoramaRecipe *recipe = bytes;
    const Image *panorama = recipe->panorama;
    if (recipe->width == panorama->width)
        return radiance_map_create(map, panorama, POLES_CLAMP, context->isa, error);

    Image small = {0};
    marbler_status status = image_resampled(&small, panorama, recipe->width,
                                            min_int(recipe->width / 2, panorama->height), 0, error);
    if (status == MARBLER_OK)
        status = radiance_map_create(map, &small, POLES_CLAMP, context->isa, error);
    image_free(&small);
    return status;
}

static Map acquire_radiance(Lease *lease, const AssetKind *kind, Environment environment,
                            double blur, int width, Mips mips) {
    const PanoramaRecipe recipe = {environment.panorama, (float)blur, width, mips};
    Map map = *(const Map *)lease_acquire(lease, kind, &recipe, "environment.map");
    map.unit *= (float)environment.brightness;
    return map;
}

Map acquire_prefiltered(Lease *lease, Environment environment, double alpha, double footprint,
                        Mips mips) {
    static const AssetKind KIND = {sizeof(Map), sizeof(PanoramaRecipe), make_prefiltered,
                                   .free = free_map_asset};
    return acquire_radiance(lease, &KIND, environment, alpha,
                            prefiltered_width(environment.panorama, alpha, footprint), mips);
}

Map acquire_scenery(Lease *lease, Environment environment, double footprint, double blur) {
    static const AssetKind KIND = {sizeof(Map), sizeof(PanoramaRecipe), make_scenery,
                                   .free = free_map_asset};
    static const AssetKind DEFOCUSED = {sizeof(Map), sizeof(PanoramaRecipe), make_defocused,
                                        .free = free_map_asset};
    if (blur > footprint)
        return acquire_radiance(lease, &DEFOCUSED, environment, blur, 0, WITH_MIPS);
    const int shown = texels_round(footprint), own = environment.panorama->width;
    return acquire_radiance(lease, &KIND, environment, 0, own <= 2 * shown ? own : shown,
                            WITHOUT_MIPS);
}

static marbler_status make_key_light(void *key, const void *panorama, const Context *context,
                                     marbler_error *error) {
    (void)context;
    return key_light_find(key, *(const Image *const *)panorama, error);
}

const KeyLight *acquire_key_light(Lease *lease, const Image *panorama) {
    static const AssetKind KIND = {sizeof(KeyLight), sizeof(void *), make_key_light, .free = NULL};
    return lease_acquire(lease, &KIND, &panorama, "environment.map");
}

static marbler_status make_far_lights(void *lights, const void *panorama, const Context *context,
                                      marbler_error *error) {
    (void)context;
    return far_lights_find(lights, *(const Image *const *)panorama, error);
}

const FarLight *acquire_far_lights(Lease *lease, const Image *panorama) {
    static const AssetKind KIND = {FAR_LIGHTS * sizeof(FarLight), sizeof(void *), make_far_lights,
                                   .free = NULL};
    return lease_acquire(lease, &KIND, &panorama, "environment.map");
}

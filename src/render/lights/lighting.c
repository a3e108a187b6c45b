/* The assets that come of a world's lamps. */
#include "render/lights/lighting.h"

#include "image/resample.h"
#include "light/radiance_map.h"

/* A placed lamp is drawn at least this many texels in radius, if the widest panorama allows. */
#define LEAST_LAMP_TEXELS 8
enum { LEAST_WIDTH = 1024, MOST_WIDTH = 2048 };

LightSources light_sources_of(const WorldParams *params, const Image *panorama, Rotation to_world) {
    LightSources sources = {.environment = {panorama, params->environment_brightness},
                            .has_horizon = params->floor && !params->floor_catcher};
    PlacedLight lights[MAX_LIGHTS];
    const int count = scene_lights(lights, params);
    for (const PlacedLight *light = lights; light < lights + count; light++) {
        Lamp lamp = {rotate(to_world, light->from), radians(light->size) / 2,
                     color_scale(light->color, light->strength)};
        if (sources.has_horizon) lamp = lamp_above_horizon(lamp);
        if (color_peak(lamp.color) > 0) sources.placed[sources.placed_count++] = lamp;
    }
    return sources;
}

BEGIN_RECIPES
typedef struct {
    Environment environment;
    struct {
        Float3 direction;
        float radius;
        Color color;
    } lamps[MAX_LIGHTS];
    int count, width;
} VisibleRecipe;

typedef struct {
    const Image *panorama;
    int64_t only_above;
} SplitRecipe;
END_RECIPES

static marbler_status make_visible(void *asset, const void *bytes, const Context *context,
                                   marbler_error *error) {
    (void)context;
    const VisibleRecipe *recipe = bytes;
    Image *image = asset;
    TRY(image_resampled(image, recipe->environment.panorama, recipe->width, recipe->width / 2, 0,
                        error));
    const size_t count = image_sample_count(image);
    for (size_t i = 0; i < count; i++) image->floats[i] *= (float)recipe->environment.brightness;
    for (int i = 0; i < recipe->count; i++) {
        const Float3 to = recipe->lamps[i].direction;
        panorama_add_lamp(image, (Lamp){vec3_normalize((Vec3){to.x, to.y, to.z}),
                                        recipe->lamps[i].radius, recipe->lamps[i].color});
    }
    return MARBLER_OK;
}

Environment acquire_visible_environment(Lease *lease, const LightSources *sources) {
    static const AssetKind KIND = {sizeof(Image), sizeof(VisibleRecipe), make_visible,
                                   .free = free_image_asset};
    if (sources->placed_count == 0) return sources->environment;
    VisibleRecipe recipe = {sources->environment, .count = sources->placed_count,
                            .width =
                                max_int(sources->environment.panorama->width / 2 * 2, LEAST_WIDTH)};
    for (int i = 0; i < recipe.count; i++) {
        const Lamp *lamp = &sources->placed[i];
        recipe.lamps[i].direction = float3_of(lamp->direction);
        recipe.lamps[i].radius = (float)lamp->radius;
        recipe.lamps[i].color = lamp->color;
        if (lamp->radius * LEAST_WIDTH < 2 * PI * LEAST_LAMP_TEXELS)
            recipe.width = max_int(recipe.width, MOST_WIDTH);
    }
    const Image *visible = lease_acquire(lease, &KIND, &recipe, "lights");
    return lease->status == MARBLER_OK ? (Environment){visible, 1} : sources->environment;
}

static marbler_status make_split(void *asset, const void *bytes, const Context *context,
                                 marbler_error *error) {
    const SplitRecipe *recipe = bytes;
    Lighting *lighting = asset;
    SplitPanorama split;
    marbler_status status = panorama_split(&split, recipe->panorama, recipe->only_above, error);
    if (status == MARBLER_OK) {
        memcpy(lighting->lamps, split.lamps, sizeof split.lamps);
        lighting->count = split.count;
        lighting->floor_rest = panorama_floor_light(&split.rest);
        status = radiance_mips_create(&lighting->rest, &split.rest, context->isa, error);
    }
    image_free(&split.rest);
    return status;
}

static void free_split(void *lighting) { map_free(&((Lighting *)lighting)->rest); }

static void add_lamp(Lighting *lighting, Lamp lamp) {
    if (color_peak(lamp.color) > 0) lighting->lamps[lighting->count++] = lamp;
}

Lighting acquire_lighting(Lease *lease, const LightSources *sources) {
    static const AssetKind KIND = {sizeof(Lighting), sizeof(SplitRecipe), make_split,
                                   .free = free_split};
    const double brightness = sources->environment.brightness;
    const Lighting *split = lease_acquire(
        lease, &KIND, &(SplitRecipe){sources->environment.panorama, sources->has_horizon},
        "environment.map");
    Lighting lighting = {.rest = split->rest,
                         .floor_rest = color_scale(split->floor_rest, brightness)};
    lighting.rest.unit *= (float)brightness;
    for (const Lamp *lamp = split->lamps; lamp < split->lamps + split->count; lamp++)
        add_lamp(&lighting,
                 (Lamp){lamp->direction, lamp->radius, color_scale(lamp->color, brightness)});
    lighting.found_count = lighting.count;
    for (const Lamp *lamp = sources->placed; lamp < sources->placed + sources->placed_count; lamp++)
        add_lamp(&lighting, *lamp);
    return lighting;
}

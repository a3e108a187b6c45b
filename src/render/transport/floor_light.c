#include "render/transport/floor_light.h"

/* How much of the sky's light that gets through the marble lands in its shade. Chosen by eye. */
#define SKY_LANDING 0.75F

/* The eye's rays are spread as the light's were, and go about twice as far to the caustic. */
#define SEEN_SPREAD 2.2

/* In radii: how far a marble among many dims the sky, and how far from its axis a shadow or a
 * caustic goes. */
#define SKY_REACH 3.5
#define SHADOW_REACH 1.9

BEGIN_RECIPES
typedef struct {
    const KeyLight *key;
    double ior, dispersion, spread, height;
} CausticRecipe;
END_RECIPES

/* Rough glass blurs a caustic as a larger light would. */
static marbler_status make_caustic(void *caustic, const void *bytes, const Context *context,
                                   marbler_error *error) {
    const CausticRecipe *recipe = bytes;
    KeyLight key = *recipe->key;
    key.radius = hypot(key.radius, recipe->spread);
    const Spectrum spectrum = spectrum_of(recipe->ior, recipe->dispersion, BANDS);
    return caustic_create(caustic, &key, &spectrum, recipe->height, context->isa, error);
}

static const Caustic *acquire_caustic(Lease *lease, CausticRecipe recipe) {
    static const AssetKind KIND = {sizeof(Caustic), sizeof recipe, make_caustic, free_map_asset};
    return lease_acquire(lease, &KIND, &recipe, "floor.caustic");
}

static FloorShadow acquire_shadow(Lease *lease, const Floor *floor, const Marble *marble,
                                  const Proxy *proxy, const KeyLight *key) {
    const Color passing = proxy->transmittance;
    const double height = fmax((marble->ball.centre.y - FLOOR_HEIGHT) / marble->ball.radius, 1),
                 spread = fminf(marble->surface.refraction_spread * 2 / 3, 2);
    FloorShadow shadow = {float3_of(marble->ball.centre),
                          (float)marble->ball.radius,
                          (float)height,
                          SKY_LANDING * (passing.rgb[0] + passing.rgb[1] + passing.rgb[2]) / 3,
                          .caustic_gain = color_scale(passing, floor->caustic_gain),
                          .glow = color_scale(proxy->color, floor->glow_gain / square(height))};
    if (color_peak(shadow.caustic_gain) == 0) return shadow;
    CausticRecipe recipe = {key, marble->surface.optics.ior, marble->surface.dispersion, spread,
                            round(height * 256) / 256};
    shadow.caustic = *acquire_caustic(lease, recipe);
    if (SEEN_SPREAD * spread > key->radius / 2) recipe.spread *= SEEN_SPREAD;
    shadow.blurred_caustic = acquire_caustic(lease, recipe)->map;
    return shadow;
}

/* A disc that holds a marble's contact, its shadow and its glow. Shadow fades out within the disc,
 * so the fewer marbles there are, the wider it is made. */
static Ball patch_of(const void *floor_light, int index) {
    const FloorLight *light = floor_light;
    const FloorShadow *shadow = &light->shadows[index];
    const Vec3 key = light->key.direction;
    const double to_shadow = shadow->radius * shadow->height / key.y,
                 half_way = to_shadow * length_of(key.x, key.z) / 2;
    const double radii = fmax(SKY_REACH * sqrtf(shadow->height),
                              SHADOW_REACH * (1 + shadow->height * light->key.radius) / key.y);
    const double reach = fmax(shadow->radius * radii * (1 + 15 / square(light->count)),
                              light->glow_extent > 0 ? light->glow_extent + shadow->radius : 0);
    return (Ball){{shadow->centre.x - key.x * to_shadow / 2, FLOOR_HEIGHT,
                   shadow->centre.z - key.z * to_shadow / 2},
                  half_way + reach};
}

marbler_status floor_light_create(FloorLight *light, const World *world, const Proxy *proxies,
                                  marbler_error *error) {
    const Floor *floor = &world->floor;
    const double brightness = world->environment.brightness;
    Lease *lease = world_lease(world);
    const KeyLight *key = acquire_key_light(lease, world->environment.panorama);
    *light = (FloorLight){.key = {key->direction, key->radius, color_scale(key->direct, brightness),
                                  color_scale(key->ambient, brightness)},
                          .shadows = calloc((size_t)world->count, sizeof(FloorShadow)),
                          .count = world->count,
                          .glow_extent =
                              floor->glow_gain > 0 ? floor->glow_reach * world->largest_radius : 0,
                          .to_glow = world->to_scene};
    if (!light->shadows) return NO_MEMORY(error);
    TRY(lease_check(lease, error));
    for (int i = 0; i < world->count; i++)
        light->shadows[i] = acquire_shadow(lease, floor, &world->marbles[i], &proxies[i], key);
    if (floor->glow_gain > 0 || floor->walls.are_on)
        light->maps = acquire_floor_glow(lease, floor, light);
    return bvh_create(&light->bvh, patch_of, light, world->count, error);
}

void floor_light_free(FloorLight *light) {
    free(light->shadows);
    bvh_free(&light->bvh);
}

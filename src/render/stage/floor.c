#include "render/stage/floor.h"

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

static const Caustic *take_caustic(Lease *lease, CausticRecipe recipe) {
    static const AssetKind KIND = {sizeof(Caustic), sizeof recipe, make_caustic, free_map_asset};
    return lease_take(lease, &KIND, &recipe, "floor.caustic");
}

static Shade take_shade(Lease *lease, const Caster *caster, const KeyLight *key,
                        const WorldParams *world) {
    const Color passing = caster->passing;
    const double height = fmax((caster->ball.centre.y + 1) / caster->ball.radius, 1);
    Shade shade = {float3_of(caster->ball.centre),
                   (float)caster->ball.radius,
                   (float)height,
                   SKY_LANDING * (passing.rgb[0] + passing.rgb[1] + passing.rgb[2]) / 3,
                   .caustic_gain = color_scale(passing, world->floor_caustic),
                   .glow = color_scale(caster->color, world->floor_glow / square(height))};
    if (color_peak(shade.caustic_gain) == 0) return shade;

    CausticRecipe recipe = {key, caster->ior, caster->dispersion, caster->spread,
                            round(height * 256) / 256};
    shade.caustic = *take_caustic(lease, recipe);
    if (SEEN_SPREAD * caster->spread > key->radius / 2) recipe.spread *= SEEN_SPREAD;
    shade.blurred_caustic = take_caustic(lease, recipe)->map;
    return shade;
}

/* A disc that holds the contact, the shadow and the glow. Shade fades out within it, and so the
 * fewer marbles there are, the wider it is made. */
static Sphere patch_of(const Floor *floor, int index) {
    const Shade *shade = &floor->shades[index];
    const Vec3 key = floor->key.direction;
    const double to_shadow = shade->radius * shade->height / key.y,
                 half_way = to_shadow * length_of(key.x, key.z) / 2;
    const double radii = fmax(SKY_REACH * sqrtf(shade->height),
                              SHADOW_REACH * (1 + shade->height * floor->key.radius) / key.y);
    const double reach = fmax(shade->radius * radii * (1 + 15 / square(floor->count)),
                              floor->glows ? floor->glow_extent + shade->radius : 0);
    return (Sphere){{(float)(shade->centre.x - key.x * to_shadow / 2), 0,
                     (float)(shade->centre.z - key.z * to_shadow / 2)},
                    (float)(half_way + reach),
                    .first = index};
}

/* A catcher's walls still stop the glow, but are as hidden as the rest of it. */
marbler_status floor_create(Floor *floor, Lease *lease, const marbler_scene *now,
                            const SceneImages *images, const Caster *casters, int count,
                            marbler_error *error) {
    const WorldParams *world = &now->world;
    const KeyLight *key = take_key_light(lease, images->panorama);
    *floor =
        (Floor){.is_on = true,
                .is_catcher = world->floor_catcher,
                .albedo = world->floor_color,
                .wall_color = world->floor_catcher ? (Color){{1, 1, 1}} : world->floor_wall_color,
                .radius = (float)world->floor_radius,
                .shadow = (float)world->floor_shadow,
                .reflection = (float)world->floor_reflection,
                .wall_height = world->floor_catcher ? 0 : (float)world->floor_wall_height,
                .key = {key->direction, key->radius,
                        color_scale(key->direct, world->environment_brightness),
                        color_scale(key->ambient, world->environment_brightness)},
                .shades = calloc((size_t)count, sizeof(Shade)),
                .tree = calloc(3 * (size_t)count, sizeof(Sphere)),
                .count = count,
                .glows = world->floor_glow > 0,
                .glow_reach = (float)world->floor_reach,
                .to_glow = rotation_about_y(radians(world->environment_rotation))};
    if (!floor->shades || !floor->tree) return NO_MEMORY(error);
    TRY(lease_check(lease, error));
    for (int i = 0; i < count; i++) {
        floor->shades[i] = take_shade(lease, &casters[i], key, world);
        floor->glow_extent =
            (float)greater(floor->glow_extent, floor->glow_reach * floor->shades[i].radius);
    }
    Sphere *patches = floor->tree + 2 * (size_t)count;
    for (int i = 0; i < count; i++) patches[i] = patch_of(floor, i);
    build_sphere_tree(floor->tree, patches, count);

    if (floor->glows || world->walls_map.keyword != MAP_NONE) {
        const FloorGlow *maps = take_floor_glow(lease, floor, now, images->walls);
        floor->glow = maps->glow;
        floor->clearance = maps->clearance;
    }
    return MARBLER_OK;
}

void floor_free(Floor *floor) {
    free(floor->shades);
    free(floor->tree);
}

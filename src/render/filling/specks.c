/* Where the seed puts bubbles and flakes. Each has numbers of its own, so a change of their count
 * or size moves no other. */
#include "render/filling/fillings.h"

#include "base/hash.h"

#include <stdlib.h>

/* These were chosen by eye. Most bubbles are small, and a few are large. */
#define LEAST_BUBBLE 0.35
#define BUBBLE_ROOM 0.88 /* further out, the glass hides them */
#define SWAY 0.04
#define STRIPE_DEPTH 0.012 /* of the layer of flakes on a stripe */

/* A falling flake sways and tumbles about this many times in a radius. */
#define SWAYS_A_RADIUS 1.5

BEGIN_RECIPES
typedef struct {
    uint64_t seed;
    double size;
    int count;
    Spheres listed;
} BubbleRecipe;

typedef struct {
    uint64_t seed;
    double size, reach;
    double fallen, lifetime; /* both are lengths */
    double radius, height, winding, cover;
    int count, stripes; /* of the shell that they lie on, or 0 */
} FlakeRecipe;
END_RECIPES

static Vec3 on_sphere(double height, double turns) {
    const double out = sqrt(greater(1 - square(height), 0));
    return (Vec3){out * cos(2 * PI * turns), height, out * sin(2 * PI * turns)};
}

static Vec3 any_direction(uint64_t own, int first) {
    return on_sphere(2 * hash_unit(own, first) - 1, hash_unit(own, first + 1));
}

static Speck bubble_of(const void *bytes, int index) {
    const BubbleRecipe *recipe = bytes;
    if (recipe->listed.count > 0) {
        const float *place = recipe->listed.places[index];
        return (Speck){{place[0], place[1], place[2]}, .radius = place[3]};
    }
    const uint64_t own = hash_at(recipe->seed, index);
    const double radius =
        recipe->size * mix(LEAST_BUBBLE, 3 - 2 * LEAST_BUBBLE, square(hash_unit(own, 0)));
    const double out = greater(BUBBLE_ROOM - radius, 0) * cbrt(hash_unit(own, 1));
    return (Speck){float3_of(vec3_scale(any_direction(own, 2), out)), .radius = (float)radius};
}

static Speck flake_on_stripe(const FlakeRecipe *recipe, uint64_t own, double radius) {
    const double height = 2 * hash_unit(own, 1) - 1,
                 stripe = floor(hash_unit(own, 2) * recipe->stripes);
    const double turns =
        (stripe + recipe->cover * mix(0.15, 0.85, hash_unit(own, 3))) / recipe->stripes - 0.5 -
        recipe->winding * recipe->height * height;
    const Vec3 unit = on_sphere(height, turns),
               point = {unit.x * recipe->radius, unit.y * recipe->height, unit.z * recipe->radius};
    return (Speck){
        float3_of(vec3_along(point, unit, STRIPE_DEPTH * mix(0.3, 1, hash_unit(own, 4)))),
        (float)radius,
        .normal = float3_of(vec3_normalize(vec3_along(any_direction(own, 5), unit, 0.8)))};
}

/* Flakes fill a cylinder, and fall round and round it. They shrink to nothing as they leave the
 * ball, and at each end of a life that a loop has cut short. */
static Speck flake_in_glass(const FlakeRecipe *recipe, uint64_t own, double radius) {
    const double age = fract(recipe->fallen / recipe->lifetime + hash_unit(own, 1)),
                 sways = greater(
                     round(recipe->lifetime * SWAYS_A_RADIUS * (0.5 + hash_unit(own, 2))), 1),
                 swing = 2 * PI * (sways * age + hash_unit(own, 3));
    const double height =
        2 * fract(hash_unit(own, 4) - age * recipe->lifetime / 2 / recipe->reach) - 1;
    Vec3 point = vec3_scale(on_sphere(0, hash_unit(own, 5)), sqrt(hash_unit(own, 6)));
    point = vec3_add(point, (Vec3){SWAY * cos(swing), height, SWAY * sin(swing)});

    const double life =
        recipe->lifetime < 2 * recipe->reach ? smoothstep(0, 0.12, lesser(age, 1 - age)) : 1;
    const Rotation axes = rotation_towards(any_direction(own, 7));
    return (Speck){float3_of(vec3_scale(point, recipe->reach)),
                   (float)(radius * life * smoothstep(1, 0.95, vec3_length(point))),
                   .normal = float3_of(rotate(axes, (Vec3){cos(swing), sin(swing), 0}))};
}

static Speck flake_of(const void *bytes, int index) {
    const FlakeRecipe *recipe = bytes;
    const uint64_t own = hash_at(recipe->seed, index);
    return (recipe->stripes > 0 ? flake_on_stripe : flake_in_glass)(
        recipe, own, recipe->size * mix(0.55, 1.45, hash_unit(own, 0)));
}

static marbler_status make_tree(Speck **tree, Speck (*speck_of)(const void *, int),
                                const void *recipe, int count, marbler_error *error) {
    Speck *specks = calloc((size_t)count, sizeof *specks);
    if (!specks) return NO_MEMORY(error);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        specks[kept] = speck_of(recipe, i);
        kept += specks[kept].radius > 0;
    }
    *tree = kept > 0 ? calloc(2 * (size_t)kept, sizeof **tree) : NULL;
    if (*tree) build_sphere_tree(*tree, specks, kept);
    free(specks);
    return *tree || kept == 0 ? MARBLER_OK : NO_MEMORY(error);
}

static marbler_status make_bubbles(void *tree, const void *recipe, const Context *context,
                                   marbler_error *error) {
    (void)context;
    return make_tree(tree, bubble_of, recipe, ((const BubbleRecipe *)recipe)->count, error);
}

static marbler_status make_flakes(void *tree, const void *recipe, const Context *context,
                                  marbler_error *error) {
    (void)context;
    return make_tree(tree, flake_of, recipe, ((const FlakeRecipe *)recipe)->count, error);
}

const Speck *take_bubbles(Lease *lease, const FillingSpec *spec) {
    static const AssetKind KIND = {sizeof(Speck *), sizeof(BubbleRecipe), make_bubbles,
                                   free_pointer_asset};
    const MarbleParams *params = spec->params;
    const BubbleRecipe recipe = {
        hash_text(params->seed.chars) ^ hash_text("bubbles"), params->bubbles_size,
        params->bubbles_at.count ? params->bubbles_at.count : params->bubbles_count,
        params->bubbles_at};
    if (!params->bubbles || recipe.count == 0) return NULL;
    return *(Speck *const *)lease_take(lease, &KIND, &recipe, "bubbles");
}

const Speck *take_flakes(Lease *lease, const FillingSpec *spec, const Paintwork *paint) {
    static const AssetKind KIND = {sizeof(Speck *), sizeof(FlakeRecipe), make_flakes,
                                   free_pointer_asset};
    const MarbleParams *params = spec->params;
    if (!params->flakes || params->flakes_count == 0) return NULL;

    const double way_down = 2 * params->flakes_radius, in_loop = fabs(spec->progress.loop_fall);
    FlakeRecipe recipe = {hash_text(params->seed.chars) ^ hash_text("flakes"),
                          params->flakes_size,
                          params->flakes_radius,
                          spec->progress.fallen,
                          in_loop > 1e-9 ? in_loop / ceil(in_loop / way_down) : way_down,
                          .count = params->flakes_count};
    const Shell *shell =
        &paint->shells[params->flakes_place == PLACE_CORE ? SHELL_CORE : SHELL_BANDS];
    if (params->flakes_place != PLACE_GLASS && shell->spindle.count > 0) {
        recipe = (FlakeRecipe){recipe.seed,
                               recipe.size,
                               .radius = shell->spindle.radius,
                               shell->spindle.height,
                               shell->spindle.winding,
                               shell->cover,
                               recipe.count,
                               shell->spindle.count};
    } else {
        recipe.count = (int)ceil(recipe.count * 1.5); /* a ball is two thirds of its cylinder */
    }
    return *(Speck *const *)lease_take(lease, &KIND, &recipe, "flakes");
}

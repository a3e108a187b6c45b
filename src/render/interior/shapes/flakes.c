/* Places flakes, all through the glass or on the stripes of a shell (the core or the bands), and
 * builds a BVH over them. Each flake draws its random numbers from a hash of its own index, so
 * changing the count or the size of the flakes moves none of them. */
#include "render/interior/shapes/flakes.h"

#include "render/interior/shapes/specks.h"
#include "render/interior/shapes/spindle.h"

#include <stdlib.h>

/* Chosen by eye: how far a falling flake sways, how many times it sways and tumbles in one radius
 * of its fall, and how deep the coat of flakes on a stripe is. */
#define SWAY 0.04
#define SWAYS_PER_RADIUS 1.5
#define STRIPE_DEPTH 0.012

BEGIN_RECIPES
typedef struct {
    uint64_t seed;
    double size;
    double reach;                          /* from the centre, of flakes in the glass */
    double fallen, lifetime;               /* distances in radii: fallen so far, and in one life */
    double radius, height, winding, cover; /* of the shell that they lie on, if they do */
    int count;
    int stripes; /* of that shell, or 0 */
} FlakeRecipe;
END_RECIPES

typedef struct {
    Ball bounds;
    Float3 normal;
} Flake;

/* A flake lies just above a random stripe, away from its edges, and tends to face outwards. */
static Flake flake_on_stripe(const FlakeRecipe *recipe, uint64_t flake_seed, double radius) {
    const double height = 2 * hash_unit(flake_seed, 1) - 1,
                 stripe = floor(hash_unit(flake_seed, 2) * recipe->stripes);
    const double turns =
        (stripe + recipe->cover * mix(0.15, 0.85, hash_unit(flake_seed, 3))) / recipe->stripes -
        0.5 - recipe->winding * recipe->height * height;
    const Vec3 unit = on_sphere(height, turns),
               point = {unit.x * recipe->radius, unit.y * recipe->height, unit.z * recipe->radius};
    return (Flake){
        {vec3_along(point, unit, STRIPE_DEPTH * mix(0.3, 1, hash_unit(flake_seed, 4))), radius},
        float3_of(vec3_normalize(vec3_along(any_direction(flake_seed, 5), unit, 0.8)))};
}

/* Flakes fill the cylinder that holds the ball, and one that falls out of its bottom comes back
 * in at its top. A flake shrinks to nothing as it leaves the ball, so it never pops. If a loop
 * cuts its life short, it also shrinks at both ends of that life. */
static Flake flake_in_glass(const FlakeRecipe *recipe, uint64_t flake_seed, double radius) {
    const double age = fract(recipe->fallen / recipe->lifetime + hash_unit(flake_seed, 1)),
                 sways = greater(
                     round(recipe->lifetime * SWAYS_PER_RADIUS * (0.5 + hash_unit(flake_seed, 2))),
                     1),
                 swing = 2 * PI * (sways * age + hash_unit(flake_seed, 3));
    const double height =
        2 * fract(hash_unit(flake_seed, 4) - age * recipe->lifetime / 2 / recipe->reach) - 1;
    Vec3 point = vec3_scale(on_sphere(0, hash_unit(flake_seed, 5)), sqrt(hash_unit(flake_seed, 6)));
    point = vec3_add(point, (Vec3){SWAY * cos(swing), height, SWAY * sin(swing)});

    const double life =
        recipe->lifetime < 2 * recipe->reach ? smoothstep(0, 0.12, lesser(age, 1 - age)) : 1;
    const Rotation axes = rotation_towards(any_direction(flake_seed, 7));
    return (Flake){
        {vec3_scale(point, recipe->reach), radius * life * smoothstep(1, 0.95, vec3_length(point))},
        float3_of(rotate(axes, (Vec3){cos(swing), sin(swing), 0}))};
}

static Flake flake_of(const FlakeRecipe *recipe, int index) {
    const uint64_t flake_seed = hash_at(recipe->seed, index);
    return (recipe->stripes > 0 ? flake_on_stripe : flake_in_glass)(
        recipe, flake_seed, recipe->size * mix(0.55, 1.45, hash_unit(flake_seed, 0)));
}

/* About how many flakes the widest filter holds. */
#define FLAKES_IN_FILTER 8.0

/* The area over which the flakes seem to be spread, as seen from one side. */
static double spread_area(const FlakeRecipe *recipe) {
    return recipe->stripes > 0 ? 4 * PI * recipe->radius * recipe->height * 0.7 * recipe->cover
                               : PI * square(recipe->reach);
}

static Ball bounds_of(const void *balls, int index) { return ((const Ball *)balls)[index]; }

static marbler_status make_field(void *asset, const void *bytes, const Context *context,
                                 marbler_error *error) {
    (void)context;
    const FlakeRecipe *recipe = bytes;
    FlakeField *field = asset;
    field->widest_filter = (float)greater(
        sqrt(FLAKES_IN_FILTER * spread_area(recipe) / (PI * recipe->count)), 2 * recipe->size);
    Ball *balls = calloc((size_t)recipe->count, sizeof *balls);
    field->normals = calloc((size_t)recipe->count, sizeof *field->normals);
    for (int i = 0; balls && field->normals && i < recipe->count; i++) {
        const Flake flake = flake_of(recipe, i);
        balls[i] = flake.bounds;
        field->normals[i] = flake.normal;
    }
    const marbler_status status =
        balls && field->normals ? bvh_create(&field->bvh, bounds_of, balls, recipe->count, error)
                                : NO_MEMORY(error);
    free(balls);
    return status;
}

static void free_field(void *field) {
    bvh_free(&((FlakeField *)field)->bvh);
    free(((FlakeField *)field)->normals);
}

static void lay_on_stripes(FlakeRecipe *recipe, SpindleKeys shell, double cover) {
    recipe->radius = shell.radius;
    recipe->height = shell.height;
    recipe->winding = shell.twist / shell.height / 2;
    recipe->cover = cover;
    recipe->stripes = shell.count;
}

/* Spreads the flakes through the glass. So that a loop has no seam, the distance that flakes
 * fall in it is made a whole number of lifetimes. */
static void fill_glass(FlakeRecipe *recipe, double reach, const Progress *progress) {
    const double in_loop = fabs(progress->loop_fall);
    recipe->reach = reach;
    recipe->fallen = progress->fallen;
    recipe->lifetime = in_loop > 1e-9 ? in_loop / ceil(in_loop / (2 * reach)) : 2 * reach;
    recipe->count = (int)ceil(recipe->count * 1.5); /* a ball is two thirds of its cylinder */
}

const FlakeField *acquire_flake_field(Lease *lease, const InteriorSpec *spec) {
    static const AssetKind KIND = {sizeof(FlakeField), sizeof(FlakeRecipe), make_field,
                                   .free = free_field};
    const MarbleParams *params = spec->params;
    FlakeRecipe recipe = {hash_text(params->seed.chars) ^ hash_text("flakes"), params->flakes_size,
                          .count = params->flakes_count};
    if (params->flakes_place == PLACE_CORE && params->core) {
        lay_on_stripes(&recipe, SPINDLE_KEYS(params, core, params->core_stripes),
                       params->core_cover);
    } else if (params->flakes_place == PLACE_BANDS && params->bands) {
        lay_on_stripes(&recipe, SPINDLE_KEYS(params, bands, params->bands_stripes),
                       params->bands_cover);
    } else {
        fill_glass(&recipe, params->flakes_radius, &spec->progress);
    }
    return lease_acquire(lease, &KIND, &recipe, "flakes");
}

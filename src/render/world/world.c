/* Builds a world from a scene at one instant. */
#include "render/world/world.h"

#include "base/tasks.h"
#include "render/assets/floor_picture.h"
#include "render/world/motion.h"
#include "scene/model/timeline.h"

#include <limits.h>

/* Many marbles' maps would fill the memory, so each is then baked with about this many texels to a
 * sample. */
#define TEXELS_A_SAMPLE 1.25

/* Rounds an angle down in steps of half an octave, so that a small move remakes no asset. */
static double quantised(double angle) { return fmin(exp2(floor(2 * log2(angle)) / 2), 1); }

/* Samples lie closest together at the middle of the marble, so that is where they are measured. */
static Detail detail_of(const WorldSpec *spec, Ball ball) {
    const double distance =
        fmax(vec3_length(vec3_subtract(spec->eye, ball.centre)) / ball.radius, MIN_CAMERA_DISTANCE);
    const double surface = quantised((distance - 1) * spec->footprint);
    const bool is_alone = spec->loaded->resolved.count == 1;
    return (Detail){
        .surface = surface,
        .reflection =
            fmax(quantised((2 * distance - 1) * spec->footprint * M_SQRT2), spec->least_reflection),
        .scenery = quantised(spec->footprint),
        .most_texels =
            is_alone ? INT_MAX : (int)exp2(ceil(log2(TEXELS_A_SAMPLE * texels_round(surface))))};
}

/* The camera is followed to so many times of an animation, to see how close it comes to a marble.
 */
enum { LOOKS = 8 };

/* Shadows and caustics spread beyond a small marble. Those of one that has the picture to itself
 * are baked as if its radius were at least this many pixels. */
#define LEAST_LIT_RADIUS 260.0

/* A marble's light has one resolution for the whole animation. So it cannot pop, and a camera that
 * moves has none of it baked again. */
static const BakeResolution *light_resolution_of(const LoadedScene *loaded, int index) {
    const marbler_scene *scene = loaded->scene;
    const int count = loaded->resolved.count, frames = scene_frame_count(scene),
              looks = min_int(frames, LOOKS);
    double radius = count > 1 || scene->world.floor ? LEAST_LIT_RADIUS / sqrt(count) : 0;
    for (int i = 0; i < looks; i++) {
        const double seconds = seconds_at(scene, (frames - 1.0) * i / max_int(looks - 1, 1)),
                     half_view = radians(scene_value_at(scene, PARAM_camera_fov, seconds).x) / 2;
        const Ball ball = ball_in_world(&loaded->resolved.marbles[index], seconds);
        const double distance =
            vec3_length(vec3_subtract(camera_at(&loaded->resolved, seconds).position, ball.centre));
        radius = greater(radius, scene->world.film_size.height / (2 * tan(half_view)) *
                                     ball.radius / distance);
    }
    return bake_resolution_of(scene->world.film_quality, radius, count);
}

static Marble acquire_marble(const World *world, int index, const WorldSpec *spec) {
    const CompactMarble *marble = &spec->loaded->resolved.marbles[index];
    const MarbleImages *images = &spec->loaded->images[index];
    const Image *panorama = world->environment.panorama;
    Lease *lease = &world->leases[index];
    MarbleParams now;
    marble_params_at(&now, marble, spec->seconds);
    const MarbleParams *params = &now;
    const Pose pose = pose_at(marble, params, spec->seconds);
    const Detail detail = detail_of(spec, pose.ball);
    const Surface surface =
        panorama ? acquire_surface(lease, params, images, detail, pose.progress.drift)
                 : bare_surface(params);
    const InteriorSpec interior = {
        params,
        images,
        surface.optics,
        pose.to_marble,
        pose.progress,
        detail,
        panorama && params->inner_light ? &acquire_key_light(lease, panorama)->direction : NULL};
    return (Marble){pose.ball,
                    pose.to_marble,
                    detail,
                    light_resolution_of(spec->loaded, index),
                    surface,
                    paint_material_of(params),
                    acquire_interior(lease, &interior)};
}

static Ball ball_of(const void *marbles, int index) {
    return ((const Marble *)marbles)[index].ball;
}

static marbler_status bound_marbles(World *world, marbler_error *error) {
    world->lowest = INFINITY, world->highest = -INFINITY;
    for (int i = 0; i < world->count; i++) {
        const Ball ball = world->marbles[i].ball;
        world->largest_radius = (float)greater(world->largest_radius, ball.radius);
        world->lowest = (float)lesser(world->lowest, ball.centre.y - ball.radius);
        world->highest = (float)greater(world->highest, ball.centre.y + ball.radius);
    }
    return bvh_create(&world->bvh, ball_of, world->marbles, world->count, error);
}

/* Chosen by eye: how fast mirror images fade on a floor that is at least this rough. */
#define SATIN_FADE 0.5
#define SATIN_ROUGHNESS 0.15

/* A catcher's walls still stop the glow, but are as hidden as the rest of it. */
static Floor floor_of(const WorldParams *params, const MarbleParams *first, const Image *walls) {
    const bool is_catcher = params->floor_catcher;
    Floor floor = {
        .is_on = true,
        .radius = (float)params->floor_radius,
        .material = {.albedo = params->floor_color,
                     .wall_color = is_catcher ? (Color){{1, 1, 1}} : params->floor_wall_color,
                     .reflection = (float)params->floor_reflection,
                     .spread = (float)(LOBE_WIDTH * square(params->floor_roughness)),
                     .fade = (float)(SATIN_FADE *
                                     square(lesser(params->floor_roughness / SATIN_ROUGHNESS, 1))),
                     .is_catcher = is_catcher},
        .walls = {.are_on = params->walls_map.keyword != MAP_NONE,
                  .image = walls,
                  .recipe.floor_radius = params->floor_radius,
                  .height = is_catcher ? 0 : (float)params->floor_wall_height},
        .shadow_gain = (float)params->floor_shadow,
        .caustic_gain = (float)params->floor_caustic,
        .glow_gain = (float)params->floor_glow,
        .glow_reach = (float)params->floor_reach};
    if (params->walls_map.keyword == MAP_GENERATED)
        floor.walls.recipe = (WallRecipe){first->seed, params->floor_radius, params->walls_pattern,
                                          params->walls_cells};
    return floor;
}

/* Baking a texel of the floor's light costs as much as summing the light for one ray. With only one
 * marble, that is not much more than reading the texel, so each texel must serve more samples.
 * A plain floor then has too few, since most of its pixels are interpolated, unless the marble
 * looks at it once for each waveband. */
#define TEXELS_FOR_ONE_MARBLE 0.15

static bool is_dispersive(const LoadedScene *loaded) {
    MarbleParams marble;
    marble_params_at(&marble, loaded->resolved.marbles, 0);
    return marble.surface_model == MODEL_GLASS && marble.surface_dispersion > 0;
}

/* Where marbles are blurred by their motion, each instant bakes its own texels, and no other frame
 * reads them. */
#define TEXELS_FOR_ONE_INSTANT 0.25

static bool can_any_move(const Resolved *resolved) {
    for (int i = 0; i < resolved->count; i++) {
        if (ball_can_move(&resolved->marbles[i])) return true;
    }
    return false;
}

static double most_floor_texels(const LoadedScene *loaded, const Floor *floor) {
    const WorldParams *params = &loaded->scene->world;
    const int instants = params->animation_shutter > 0 ? params->animation_shutter_samples : 1;
    const double samples = (double)params->film_size.width * params->film_size.height *
                           divide_up(params->film_samples, instants);
    const double for_many =
        instants > 1 && can_any_move(&loaded->resolved) ? TEXELS_FOR_ONE_INSTANT : 1;
    return quality_of(params->film_quality)->floor.texels_a_sample * samples *
           (loaded->resolved.count > 1                  ? for_many
            : has_grain(floor) || is_dispersive(loaded) ? TEXELS_FOR_ONE_MARBLE
                                                        : 0);
}

static void add_surroundings(World *world, const WorldSpec *spec) {
    const WorldImages *images = &spec->loaded->world_images;
    WorldParams now;
    world_params_at(&now, spec->loaded->scene, spec->seconds);
    const WorldParams *params = &now;
    MarbleParams first; /* for the backdrop's auto colour, and the seed of the floor's pattern */
    marble_params_at(&first, spec->loaded->resolved.marbles, spec->seconds);
    const bool shows_environment = params->background_type == BACKGROUND_ENVIRONMENT;
    if (!images->panorama) return;
    world->sources = light_sources_of(params, images->panorama, rotation_inverse(world->to_scene));
    world->environment = acquire_visible_environment(world_lease(world), &world->sources);
    world->backdrop = acquire_backdrop(world_lease(world), params, &first, images->plate);
    if (shows_environment)
        world->scenery =
            acquire_scenery(world_lease(world), world->environment, quantised(spec->footprint),
                            radians(params->background_blur));
    /* Sharp scenery is the environment, which glass shows anyway. */
    world->backdrop_in_glass = params->background_in_glass && world->scenery.mips != 1;
    if (!params->floor) return;
    world->floor = floor_of(params, &first, images->walls);
    lay_floor_picture(&world->floor.material,
                      acquire_floor_picture(world_lease(world), spec->loaded->scene, params,
                                            images->floor, spec->footprint),
                      params->floor_image_size, world->to_scene);
    world->most_floor_texels = most_floor_texels(spec->loaded, &world->floor);
}

marbler_status world_create(World *world, const WorldSpec *spec, marbler_error *error) {
    const int count = spec->loaded->resolved.count;
    *world = (World){count, calloc((size_t)count, sizeof(Marble)),
                     .is_defocused = scene_has_lens(spec->loaded->scene),
                     .to_scene = rotation_inverse(to_world_at(spec->loaded->scene, spec->seconds)),
                     .leases = calloc((size_t)count + 1, sizeof(Lease))};
    if (!world->marbles || !world->leases) return NO_MEMORY(error);
    for (int i = 0; i <= count; i++) {
        world->leases[i].cache = spec->loaded->lease.cache;
        world->leases[i].warnings = spec->warnings;
    }
    add_surroundings(world, spec);
    PARALLEL_IF(count > 1 && !spec->warnings)
    for (int i = 0; i < count; i++) world->marbles[i] = acquire_marble(world, i, spec);
    TRY(world_check(world, error));
    TRY(caps_create(&world->caps, world->marbles, count, error));
    return bound_marbles(world, error);
}

marbler_status world_check(const World *world, marbler_error *error) {
    for (int i = 0; i <= world->count; i++) TRY(lease_check(&world->leases[i], error));
    return MARBLER_OK;
}

void world_free(World *world) {
    if (world->leases) leases_end(world->leases, world->count + 1);
    free(world->leases);
    free(world->marbles);
    bvh_free(&world->bvh);
    caps_free(&world->caps);
}

typedef struct {
    double tangent_squared;
    int marble;
} Ranked;

static int by_tangent(const void *a, const void *b) {
    const Ranked *first = a, *second = b;
    if (first->tangent_squared == second->tangent_squared) return first->marble - second->marble;
    return first->tangent_squared > second->tangent_squared ? 1 : -1;
}

/* Of two balls, only the one with the shorter tangent from the eye can hide the other, since their
 * radical plane lies between them. If they overlap, that holds once each has lost its cap. */
bool order_by_depth(int *order, const World *world, Vec3 eye) {
    Ranked *ranks = calloc((size_t)world->count, sizeof *ranks);
    if (!ranks) return false;
    for (int i = 0; i < world->count; i++) {
        const Ball ball = world->marbles[i].ball;
        const Vec3 way = vec3_subtract(ball.centre, eye);
        ranks[i] = (Ranked){vec3_dot(way, way) - square(ball.radius), i};
    }
    qsort(ranks, (size_t)world->count, sizeof *ranks, by_tangent);
    for (int i = 0; i < world->count; i++) order[i] = ranks[i].marble;
    free(ranks);
    return true;
}

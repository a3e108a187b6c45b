#include "render/world.h"

#include "base/tasks.h"
#include "render/motion.h"
#include "scene/model/timeline.h"

#include <limits.h>

/* Many marbles' maps would fill the memory, so each is then baked with about this many texels to a
 * sample. */
#define TEXELS_A_SAMPLE 1.25

/* In steps of half an octave, so that a small move of the camera redoes no asset. */
static double quantised(double angle) { return fmin(exp2(floor(2 * log2(angle)) / 2), 1); }

/* Rays fan out least at the marble's centre. */
static Detail detail_of(const WorldSpec *spec, Ball ball) {
    const double distance =
        fmax(vec3_length(vec3_subtract(spec->eye, ball.centre)) / ball.radius, MIN_CAMERA_DISTANCE);
    const double surface = quantised((distance - 1) * spec->footprint);
    return (Detail){
        surface,
        fmax(quantised((2 * distance - 1) * spec->footprint * M_SQRT2), spec->least_reflection),
        quantised(spec->footprint),
        spec->loaded->resolved.count == 1
            ? INT_MAX
            : (int)exp2(ceil(log2(TEXELS_A_SAMPLE * texels_round(surface))))};
}

/* A small marble among many casts little, and is averaged over fewer rays. */
static int caster_side(Detail detail) {
    return MAX_LANES * clamp_int(detail.most_texels / 256, 1, MOST_CASTER_SIDE / MAX_LANES);
}

static void take_one(World *world, int index, const WorldSpec *spec) {
    const marbler_scene *scene = spec->loaded->resolved.marbles[index];
    const SceneImages *images = &spec->loaded->images[index];
    Lease *lease = &world->leases[index];
    marbler_scene now;
    scene_at(&now, scene, spec->seconds);
    const Pose pose = pose_at(scene, &now, spec->seconds);
    const MarbleSpec marble = {&now.marble,
                               images,
                               {images->panorama, now.world.environment_brightness},
                               now.world.background_type != BACKGROUND_ENVIRONMENT &&
                                   now.world.background_in_glass,
                               pose,
                               detail_of(spec, pose.ball)};
    world->marbles[index] = take_marble(lease, &marble);
    if (!images->panorama || (world->count == 1 && !now.world.floor)) return;

    const KeyLight *key = take_key_light(lease, images->panorama);
    if (lease->status == MARBLER_OK)
        world->casters[index] = caster_of(&world->marbles[index], &now.marble, key,
                                          caster_side(marble.detail), &lease->cache->context);
}

static marbler_status plant_tree(World *world, marbler_error *error) {
    world->tree = calloc(3 * (size_t)world->count, sizeof *world->tree);
    if (!world->tree) return NO_MEMORY(error);
    Sphere *leaves = world->tree + 2 * (size_t)world->count;
    world->lowest = INFINITY, world->highest = -INFINITY;
    for (int i = 0; i < world->count; i++) {
        const Ball ball = world->marbles[i].ball;
        leaves[i] = (Sphere){float3_of(ball.centre), (float)ball.radius, .first = i};
        world->largest = (float)greater(world->largest, ball.radius);
        world->lowest = (float)lesser(world->lowest, ball.centre.y - ball.radius);
        world->highest = (float)greater(world->highest, ball.centre.y + ball.radius);
    }
    build_sphere_tree(world->tree, leaves, world->count);
    return MARBLER_OK;
}

static marbler_status set_stage(World *world, const WorldSpec *spec, marbler_error *error) {
    const SceneImages *images = spec->loaded->images;
    Lease *lease = &world->leases[world->count];
    Stage *stage = &world->stage;
    marbler_scene now;
    scene_at(&now, spec->loaded->scene, spec->seconds);
    stage->backdrop = take_backdrop(lease, &now, images);
    if (now.world.background_type == BACKGROUND_ENVIRONMENT)
        stage->scenery =
            take_scenery(lease, (Environment){images->panorama, now.world.environment_brightness},
                         quantised(spec->footprint));
    if (now.world.floor)
        TRY(floor_create(&stage->floor, lease, &now, images, world->casters, world->count, error));
    return lease_check(lease, error);
}

marbler_status world_create(World *world, const WorldSpec *spec, marbler_error *error) {
    const int count = spec->loaded->resolved.count;
    *world =
        (World){count, calloc((size_t)count, sizeof(Marble)), calloc((size_t)count, sizeof(Caster)),
                .to_scene = rotation_inverse(to_world_at(spec->loaded->scene, spec->seconds)),
                .leases = calloc((size_t)count + 1, sizeof(Lease))};
    if (!world->marbles || !world->casters || !world->leases) return NO_MEMORY(error);
    for (int i = 0; i <= count; i++) {
        world->leases[i].cache = spec->loaded->lease.cache;
        world->leases[i].warnings = spec->warnings;
    }
    PARALLEL_IF(count > 1 && !spec->warnings)
    for (int i = 0; i < count; i++) take_one(world, i, spec);
    TRY(world_check(world, error));
    if (!spec->loaded->images->panorama) return MARBLER_OK;
    if (count > 1) TRY(plant_tree(world, error));
    return set_stage(world, spec, error);
}

marbler_status world_check(const World *world, marbler_error *error) {
    for (int i = 0; i <= world->count; i++) TRY(lease_check(&world->leases[i], error));
    return MARBLER_OK;
}

void world_free(World *world) {
    for (int i = 0; world->leases && i <= world->count; i++) lease_end(&world->leases[i]);
    floor_free(&world->stage.floor);
    free(world->leases);
    free(world->marbles);
    free(world->casters);
    free(world->tree);
}

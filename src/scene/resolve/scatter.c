/* Scatters marbles on the floor by dart throwing: each is dropped at seeded places in a disc
 * until it lands clear of the others. */
#include "base/error.h"
#include "base/hash.h"
#include "scene/model/timeline.h"
#include "scene/resolve/resolve.h"
#include "scene/seed/toybox.h"

#include <stdio.h>

/* The share of the disc that marbles cover, unless scatter.spread is given. Dart throwing jams
 * at about 0.55. */
#define USUAL_COVER 0.3

enum { MOST_DROPS = 4000 };

/* A listed marble that moves is an obstacle at its place in each frame. If that would make more
 * obstacles than this, fewer frames are sampled. */
enum { MOST_OBSTACLES = 20000 };

typedef struct {
    Ball *balls;
    int count;
} Obstacles;

static void add_listed(Obstacles *obstacles, const Resolved *resolved, int listed) {
    const int frames = scene_frame_count(resolved->scene);
    int moving = 0;
    for (int i = 0; i < listed; i++) moving += ball_is_keyed(&resolved->marbles[i]);
    for (int i = 0; i < listed; i++) {
        const CompactMarble *marble = &resolved->marbles[i];
        const int times = ball_is_keyed(marble) ? min_int(frames, MOST_OBSTACLES / moving) : 1;
        for (int k = 0; k < times; k++)
            obstacles->balls[obstacles->count++] = ball_at(
                marble, seconds_at(resolved->scene, (frames - 1.0) * k / max_int(times - 1, 1)));
    }
}

static double spread_of(const WorldParams *world, const Obstacles *obstacles) {
    if (world->scatter_spread > 0) return world->scatter_spread;
    const double own = world->scatter_size * (1 - world->scatter_variety / 2) *
                       sqrt(world->scatter_count / USUAL_COVER);
    double largest = 0;
    for (int i = 0; i < obstacles->count; i++)
        largest = greater(largest, obstacles->balls[i].radius);
    return hypot(own, largest + world->scatter_size);
}

static bool is_clear(Ball ball, const Obstacles *obstacles) {
    for (int i = obstacles->count; i-- > 0;) {
        if (gap_between(ball, obstacles->balls[i]) < 0) return false;
    }
    return true;
}

static bool drop(Ball *ball, const Obstacles *obstacles, double spread, uint64_t seed) {
    for (int i = 0; i < MOST_DROPS; i++) {
        const double out = spread * sqrt(hash_unit(seed, 2 * i)),
                     angle = 2 * PI * hash_unit(seed, 2 * i + 1);
        ball->centre = (Vec3){out * cos(angle), ball->radius - 1, out * sin(angle)};
        if (is_clear(*ball, obstacles)) return true;
    }
    return false;
}

/* A scattered marble's seed is the scene's with "/NUMBER" after it. The scene's has been hidden by
 * now, so it is short. The tilt is that of an axis which is equally likely to point any way. */
static marbler_status place(marbler_scene *marble, Ball ball, int number, uint64_t seed,
                            marbler_error *error) {
    MarbleParams *params = &marble->marble;
    params->position = ball.centre;
    params->radius = ball.radius;
    marble->tracks[PARAM_position] = marble->tracks[PARAM_radius] = NULL;
    const size_t length = strlen(params->seed.chars);
    snprintf(params->seed.chars + length, MAX_TEXT - length, "/%d", number);

    const double tilt = acos(2 * hash_unit(seed, 1) - 1) * (180 / PI) - 90,
                 turn = 360 * hash_unit(seed, 2);
    TRY(pick_value(marble, scene_param(PARAM_tilt), (Vec3){tilt, 0, 0}, error));
    return pick_value(marble, scene_param(PARAM_turn), (Vec3){turn, 0, 0}, error);
}

static marbler_status scatter(Resolved *resolved, int first, Obstacles *obstacles,
                              marbler_error *error) {
    const WorldParams *world = &resolved->scene->world;
    const uint64_t seed = hash_text(resolved->scene->marble.seed.chars) ^ hash_text("scatter");
    add_listed(obstacles, resolved, first);
    const double spread = spread_of(world, obstacles);
    for (int i = 0; i < world->scatter_count; i++) {
        const uint64_t own = hash_at(seed, i);
        Ball ball = {.radius =
                         world->scatter_size * (1 - world->scatter_variety * hash_unit(own, 0))};
        if (!drop(&ball, obstacles, spread, hash_mix(own)))
            return BAD_INPUT(error,
                             "scatter: only %d of the %d marbles fit within %.3g; raise "
                             "scatter.spread, or lower scatter.size",
                             i, world->scatter_count, spread);
        obstacles->balls[obstacles->count++] = ball;
        marbler_scene whole = *resolved->scene;
        TRY(resolved_keep_marble(resolved, first + i, &whole, place(&whole, ball, i, own, error),
                                 error));
    }
    return MARBLER_OK;
}

marbler_status scatter_marbles(Resolved *resolved, int first, marbler_error *error) {
    Obstacles obstacles = {calloc(MOST_OBSTACLES + MAX_MARBLES, sizeof(Ball)), 0};
    const marbler_status status =
        obstacles.balls ? scatter(resolved, first, &obstacles, error) : NO_MEMORY(error);
    free(obstacles.balls);
    return status;
}

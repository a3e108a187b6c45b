/* Scatters marbles by dart throwing: each is tried at seeded places in a disc until it is clear of
 * the others. The disc lies on the floor or, with scatter.height, in the air. There it rises when
 * it is full, so that the marbles make a column. */
#include "base/error.h"
#include "base/hash.h"
#include "scene/model/timeline.h"
#include "scene/resolve/resolve.h"
#include "scene/seed/toybox.h"

/* The share of the disc that marbles cover, unless scatter.spread is given. Dart throwing jams
 * at about 0.55. */
#define USUAL_COVER 0.3

/* A stream is this many of the largest radii from its middle to the furthest centre. */
#define USUAL_STREAM 1.5

/* The share of a stream that is glass. Each marble raises the column by its part, so that they come
 * evenly. */
#define STREAM_DENSITY 0.2

/* Marbles that are dropped together start up to this share higher, so that they land one by one. */
#define STAGGER 0.5

enum { DARTS_ON_THE_FLOOR = 4000, DARTS_IN_THE_AIR = 12 };

/* A listed marble that moves is an obstacle at its place in each frame. If that would make more
 * obstacles than this, fewer frames are sampled. Under physics it can push, and is an obstacle only
 * where it starts. */
enum { MOST_OBSTACLES = 20000 };

typedef struct {
    Ball *balls;
    int count;
} Obstacles;

static void add_listed(Obstacles *obstacles, const Resolved *resolved, int listed) {
    const int frames = resolved->scene->world.physics ? 1 : scene_frame_count(resolved->scene);
    int moving = 0;
    for (int i = 0; i < listed; i++) moving += ball_can_move(&resolved->marbles[i]);
    for (int i = 0; i < listed; i++) {
        const CompactMarble *marble = &resolved->marbles[i];
        const int times = ball_can_move(marble) ? min_int(frames, MOST_OBSTACLES / moving) : 1;
        for (int k = 0; k < times; k++)
            obstacles->balls[obstacles->count++] = ball_at(
                marble, seconds_at(resolved->scene, (frames - 1.0) * k / max_int(times - 1, 1)));
    }
}

static bool is_poured(const WorldParams *world) {
    return world->scatter_height > 0 && world->scatter_pour > 0;
}

static double usual_spread(const WorldParams *world, const Obstacles *obstacles) {
    if (is_poured(world)) return USUAL_STREAM * world->scatter_size;
    const double own = world->scatter_size * (1 - world->scatter_variety / 2) *
                       sqrt(world->scatter_count / USUAL_COVER);
    double largest = 0;
    for (int i = 0; i < obstacles->count; i++)
        largest = greater(largest, obstacles->balls[i].radius);
    return hypot(own, largest + world->scatter_size);
}

/* Every marble starts inside any rim. */
static double spread_of(const WorldParams *world, const Obstacles *obstacles) {
    const double spread =
        world->scatter_spread > 0 ? world->scatter_spread : usual_spread(world, obstacles);
    return world->physics && world->physics_rim > 0
               ? clamp(world->physics_rim - world->scatter_size, 0, spread)
               : spread;
}

static bool is_clear(Ball ball, const Obstacles *obstacles) {
    for (int i = obstacles->count; i-- > 0;) {
        if (gap_between(ball, obstacles->balls[i]) < 0) return false;
    }
    return true;
}

/* `height` is that of the ball's lowest point above the floor. */
static bool throw_darts(Ball *ball, const Obstacles *obstacles, double spread, double height,
                        uint64_t seed) {
    for (int i = 0; i < (height > 0 ? DARTS_IN_THE_AIR : DARTS_ON_THE_FLOOR); i++) {
        const double out = spread * sqrt(hash_unit(seed, 2 * i)),
                     angle = 2 * PI * hash_unit(seed, 2 * i + 1);
        ball->centre =
            (Vec3){out * cos(angle), ball->radius + FLOOR_HEIGHT + height, out * sin(angle)};
        if (is_clear(*ball, obstacles)) return true;
    }
    return false;
}

/* There is always room higher up. `level` is how far the column has risen. Its steps grow, so that
 * it soon clears even a huge listed marble. */
static void hang(Ball *ball, const Obstacles *obstacles, const WorldParams *world, double spread,
                 double *level, uint64_t seed) {
    const double height =
        world->scatter_height * (is_poured(world) ? 1 : 1 + STAGGER * hash_unit(hash_mix(seed), 0));
    for (int i = 0; !throw_darts(ball, obstacles, spread, height + *level, hash_at(seed, i)); i++)
        *level += ball->radius * (i + 1) / 8;
    if (is_poured(world))
        *level += 4 / (3 * STREAM_DENSITY) * ball->radius *
                  square(ball->radius / (spread + ball->radius));
}

/* The tilt is that of an axis which is equally likely to point any way. */
static marbler_status place(marbler_scene *marble, Ball ball, int number, uint64_t seed,
                            marbler_error *error) {
    MarbleParams *params = &marble->marble;
    params->position = ball.centre;
    params->radius = ball.radius;
    marble->tracks[PARAM_position] = marble->tracks[PARAM_radius] = NULL;
    number_seed(marble, number);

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
    double level = 0;
    for (int i = 0; i < world->scatter_count; i++) {
        const uint64_t own = hash_at(seed, i);
        Ball ball = {.radius =
                         world->scatter_size * (1 - world->scatter_variety * hash_unit(own, 0))};
        if (world->scatter_height > 0) {
            hang(&ball, obstacles, world, spread, &level, hash_mix(own));
        } else if (!throw_darts(&ball, obstacles, spread, 0, hash_mix(own))) {
            return BAD_INPUT(
                error,
                "scatter: only %d of the %d marbles fit within %.3g; raise "
                "scatter.spread%s, or lower scatter.size",
                i, world->scatter_count, spread,
                world->physics && world->physics_rim > 0 ? ", physics.rim or scatter.height" : "");
        }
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

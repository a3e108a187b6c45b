/* physics: describes the scene's marbles to the simulation, and refuses what that cannot do. */
#include "base/error.h"
#include "scene/model/timeline.h"
#include "scene/resolve/movement.h"

#include <stdlib.h>

/* The longest simulation, and the most marbles times seconds. */
#define MOST_SECONDS 3600.0
#define MOST_MARBLE_SECONDS 60000.0

/* Scattering, tilting and easing call the maths library, whose last digit differs from one system
 * to another. Collisions would amplify that, so it is rounded off on the way in. */
static double coarse(double x) { return round(x * 0x1p30) * 0x1p-30; }
static Vec3 coarse_vector(Vec3 a) { return (Vec3){coarse(a.x), coarse(a.y), coarse(a.z)}; }

static Ball placed_ball(const void *marbles, int index, double seconds) {
    const Ball ball = ball_at((const CompactMarble *)marbles + index, seconds);
    return (Ball){coarse_vector(ball.centre), coarse(ball.radius)};
}

static Laws laws_of(const WorldParams *world) {
    return (Laws){world->physics_gravity,
                  world->physics_bounce,
                  world->physics_bounce * (1 - world->physics_softness),
                  world->physics_friction,
                  world->physics_drag,
                  world->physics_rim,
                  world->physics_rim_height};
}

/* marble.spin is about the marble's own axis, which the tilt and then the rotation lean. */
static Start start_of(const Resolved *resolved, int index) {
    const CompactMarble *marble = &resolved->marbles[index];
    const Ball ball = placed_ball(resolved->marbles, index, 0);
    if (marble->trajectory || marble_track(marble, PARAM_position))
        return (Start){ball, .is_guided = true};
    const double tilt = radians(marble_value_at(marble, PARAM_tilt, 0).x);
    const Vec3 axis =
                   quaternion_rotate(quaternion_unpack(marble_value_at(marble, PARAM_rotation, 0)),
                                     (Vec3){sin(tilt), cos(tilt), 0}),
               degrees = vec3_along(marble_value_at(marble, PARAM_angular_velocity, 0), axis,
                                    marble_value_at(marble, PARAM_spin, 0).x);
    return (Start){ball, marble_value_at(marble, PARAM_velocity, 0),
                   .spin = coarse_vector(vec3_scale(degrees, radians(1)))};
}

/* scatter.pour: the scattered marbles stand in a column over the spout. The column sinks at the
 * steady speed that empties it in time. */
static void pour(Start *starts, const WorldParams *world) {
    if (!world->scatter || world->scatter_height == 0 || world->scatter_pour == 0) return;
    Start *first = starts + world->marbles, *end = first + world->scatter_count;
    const double spout = FLOOR_HEIGHT + world->scatter_height;
    double top = spout + 1e-6;
    for (const Start *each = first; each < end; each++)
        top = greater(top, each->ball.centre.y - each->ball.radius);
    for (Start *each = first; each < end; each++) {
        if (each->is_guided) continue;
        each->is_poured = true;
        each->spout = spout + each->ball.radius;
        each->velocity = (Vec3){0, (spout - top) / world->scatter_pour, 0};
    }
}

/* The most seconds that may be shown. */
static double longest_run(const Resolved *resolved) {
    return lesser(MOST_SECONDS, MOST_MARBLE_SECONDS / resolved->count -
                                    resolved->scene->world.physics_settle * MOST_SETTLING_SECONDS);
}

static marbler_status check_length(const Resolved *resolved, double seconds, marbler_error *error) {
    if (seconds <= longest_run(resolved) + 1e-6) return MARBLER_OK;
    if (seconds > MOST_SECONDS)
        return BAD_INPUT(error, "physics: %g s are past the limit of %g s", seconds, MOST_SECONDS);
    return BAD_INPUT(error,
                     "physics: %d marbles for %g s%s are past the limit of %g marbles times "
                     "seconds; use fewer, or shorten animation.duration",
                     resolved->count, seconds,
                     resolved->scene->world.physics_settle ? ", and the time to settle," : "",
                     MOST_MARBLE_SECONDS);
}

/* Motion blur and a following camera both look a little past a frame's own time. */
static double look_ahead(const Resolved *resolved) {
    const WorldParams *world = &resolved->scene->world;
    return lesser(world->animation_shutter / 2 / world->animation_fps, 30) +
           (resolved->followed ? world->camera_follow_smoothing / 2 : 0);
}

static marbler_status check_start(const Resolved *resolved, const Experiment *experiment, int index,
                                  marbler_error *error) {
    const Start *start = &experiment->starts[index];
    const Ball ball = start->ball;
    const MarbleName name = marble_name(resolved, index);
    for (int other = 0; other < index; other++) {
        if (balls_clash(ball, experiment->starts[other].ball))
            return BAD_INPUT(error,
                             "physics: %s starts inside %s, by %.3g; give each a marble.position "
                             "of its own",
                             name.chars, marble_name(resolved, other).chars,
                             -gap_between(ball, experiment->starts[other].ball));
    }
    if (start->is_guided) return MARBLER_OK;
    if (marble_track(&resolved->marbles[index], PARAM_radius))
        return BAD_INPUT(error,
                         "physics: %s is a solid ball, so its marble.radius cannot have "
                         "keyframes unless its marble.position does",
                         name.chars);
    const double height = ball.centre.y - ball.radius - FLOOR_HEIGHT;
    if (height < -MOST_SINKING * ball.radius - 1e-6)
        return BAD_INPUT(error,
                         "physics: %s starts in the floor, which is at y = -1; it would rest there "
                         "with a marble.position whose y is %g",
                         name.chars, ball.radius + FLOOR_HEIGHT);
    if (experiment->laws.rim > 0 &&
        gap_to_rim(&experiment->laws, ball) < -MOST_SINKING * ball.radius)
        return BAD_INPUT(error, "physics: %s starts in the rim; move it, or change physics.rim",
                         name.chars);
    if (experiment->laws.gravity > MOST_GRAVITY_IN_RADII * (1 + 1e-6) * ball.radius)
        return BAD_INPUT(error,
                         "physics: %s, whose radius is %.3g, is too small for this gravity; make "
                         "it larger, or lower physics.gravity to %.3g",
                         name.chars, ball.radius, 0.99 * MOST_GRAVITY_IN_RADII * ball.radius);
    const double speed = sqrt(vec3_dot(start->velocity, start->velocity) +
                              2 * experiment->laws.gravity * greater(height, 0));
    if (speed <= MOST_RADII_A_SECOND * ball.radius) return MARBLER_OK;
    return BAD_INPUT(error,
                     "physics: %s would reach %.3g of its radii a second, which is past the limit "
                     "of %g; lower its marble.velocity, its height or physics.gravity",
                     name.chars, speed / ball.radius, MOST_RADII_A_SECOND);
}

static uint64_t digest_keyframes(uint64_t digest, const Track *track) {
    for (int i = 0; track && i < track->count; i++) {
        const Keyframe *at = &track->keyframes[i];
        digest = DIGEST(digest, at->seconds, at->value.x, at->value.y, at->value.z, at->ease);
    }
    return DIGEST(digest, track ? track->count : 0);
}

static uint64_t digest_guide(uint64_t digest, const CompactMarble *marble) {
    for (int i = 0; marble->trajectory && i < marble->trajectory->count; i++) {
        const Waypoint *at = &marble->trajectory->waypoints[i];
        digest = DIGEST(digest, at->seconds, at->centre.x, at->centre.y, at->centre.z, at->radius);
    }
    return digest_keyframes(digest_keyframes(digest, marble_track(marble, PARAM_position)),
                            marble_track(marble, PARAM_radius));
}

static uint64_t digest_of(const Experiment *experiment, const CompactMarble *marbles) {
    const Laws *laws = &experiment->laws;
    uint64_t digest =
        DIGEST(0, laws->gravity, laws->bounce, laws->ground_bounce, laws->friction, laws->drag,
               laws->rim, laws->rim_height, experiment->settles, experiment->seconds);
    for (int i = 0; i < experiment->count; i++) {
        const Start *start = &experiment->starts[i];
        const Vec3 at = start->ball.centre, velocity = start->velocity, spin = start->spin;
        digest = DIGEST(digest, at.x, at.y, at.z, start->ball.radius, velocity.x, velocity.y,
                        velocity.z, spin.x, spin.y, spin.z, start->spout, start->is_poured);
        if (start->is_guided) digest = digest_guide(digest, &marbles[i]);
    }
    return digest;
}

static marbler_status find_motion(Motion **motion, const Resolved *resolved,
                                  const Experiment *experiment, Patience patience,
                                  marbler_error *error) {
    MotionCache *cache = resolved->scene->motions;
    const uint64_t digest = digest_of(experiment, resolved->marbles);
    for (int i = 0; i < resolved->count; i++) TRY(check_start(resolved, experiment, i, error));
    *motion = motion_cache_find(cache, SIMULATED_MOTION, digest);
    if (*motion) return MARBLER_OK;
    TRY(record_motion(motion, experiment, patience, error));
    motion_cache_keep(cache, SIMULATED_MOTION, digest, *motion);
    return MARBLER_OK;
}

/* Gives the simulated marbles the trajectories of a motion or, for NULL, back to their keys. */
static void hand_out(Resolved *resolved, const Motion *motion) {
    for (int i = 0; i < resolved->count; i++) {
        if (is_simulated(resolved, i))
            resolved->marbles[i].trajectory = motion ? &motion->trajectories[i] : NULL;
    }
}

/* After a failure, the marbles keep any motion that they had. */
static marbler_status simulate(Resolved *resolved, double seconds, Patience patience,
                               marbler_error *error) {
    const WorldParams *world = &resolved->scene->world;
    TRY(check_length(resolved, seconds, error));
    Start *starts = calloc((size_t)resolved->count, sizeof *starts);
    if (!starts) return NO_MEMORY(error);
    hand_out(resolved, NULL);
    for (int i = 0; i < resolved->count; i++) starts[i] = start_of(resolved, i);
    pour(starts, world);
    const Experiment experiment = {laws_of(world),
                                   starts,
                                   resolved->count,
                                   placed_ball,
                                   resolved->marbles,
                                   world->physics_settle,
                                   seconds + look_ahead(resolved)};
    Motion *motion = NULL;
    const marbler_status status = find_motion(&motion, resolved, &experiment, patience, error);
    free(starts);
    motion_release(status == MARBLER_OK ? resolved->simulated : motion);
    if (status == MARBLER_OK) resolved->simulated = motion;
    hand_out(resolved, resolved->simulated);
    return status;
}

marbler_status simulate_marbles(Resolved *resolved, Patience patience, marbler_error *error) {
    const WorldParams *world = &resolved->scene->world;
    if (!world->physics) return MARBLER_OK;
    if (world->animation_loop)
        return BAD_INPUT(error, "physics cannot loop, since marbles that fall do not come back to "
                                "where they began; set animation.loop to false");
    return simulate(resolved, world->animation_duration, patience, error);
}

/* The run at least doubles, so that stepping through late frames does not redo it for each. */
marbler_status resolved_reach_frame(Resolved *resolved, int frame, marbler_error *error) {
    const double seconds = seconds_at(resolved->scene, frame);
    if (!resolved->simulated || seconds + look_ahead(resolved) <= resolved->simulated->end)
        return MARBLER_OK;
    return simulate(resolved,
                    greater(seconds, lesser(2 * resolved->simulated->end, longest_run(resolved))),
                    (Patience){0}, error);
}

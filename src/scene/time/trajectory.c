/* Stores waypoints, interpolates between them, and rolls a marble along them. */
#include "scene/time/trajectory.h"

#include <stdlib.h>

/* A marble counts as on the floor up to this many radii above it. Simulators keep a margin round
 * their shapes, and places are typed with few digits. */
#define FLOOR_MARGIN 0.1

Waypoint waypoint_of(double seconds, Ball ball, Quaternion rotation) {
    const Float3 axis = float3_of(rotation.v);
    return (Waypoint){seconds, float3_of(ball.centre), (float)ball.radius,
                      .rotation = {axis.x, axis.y, axis.z, (float)rotation.w}};
}

bool trajectory_add(Trajectory *trajectory, Waypoint waypoint) {
    if (trajectory->count == trajectory->room) {
        const int room = trajectory->room + trajectory->room / 2 + 8;
        Waypoint *more = realloc(trajectory->waypoints, (size_t)room * sizeof *more);
        if (!more) return false;
        trajectory->waypoints = more;
        trajectory->room = room;
    }
    trajectory->waypoints[trajectory->count++] = waypoint;
    return true;
}

Leg trajectory_leg(const Trajectory *trajectory, double seconds) {
    const Waypoint *from = trajectory->waypoints, *last = from + trajectory->count - 1;
    if (seconds <= from->seconds) return (Leg){from, from, 0};
    if (seconds >= last->seconds) return (Leg){last, last, 0};
    const Waypoint *to = last;
    while (to - from > 1) {
        const Waypoint *middle = from + (to - from) / 2;
        *(middle->seconds <= seconds ? &from : &to) = middle;
    }
    return (Leg){from, to, (seconds - from->seconds) / (to->seconds - from->seconds)};
}

Ball trajectory_ball(const Trajectory *trajectory, double seconds) {
    const Leg leg = trajectory_leg(trajectory, seconds);
    const Ball from = waypoint_ball(leg.from), to = waypoint_ball(leg.to);
    return (Ball){vec3_along(from.centre, vec3_subtract(to.centre, from.centre), leg.share),
                  mix(from.radius, to.radius, leg.share)};
}

Quaternion trajectory_rotation(const Trajectory *trajectory, double seconds) {
    const Leg leg = trajectory_leg(trajectory, seconds);
    return quaternion_turned(quaternion_normalize(waypoint_rotation(leg.from)),
                             vec3_scale(vec3_of(leg.from->turn), leg.share));
}

Motion *motion_create(int count) {
    Motion *motion = calloc(1, sizeof *motion + (size_t)count * sizeof(Trajectory));
    if (!motion) return NULL;
    atomic_init(&motion->holds, 1);
    motion->count = count;
    return motion;
}

void motion_release(Motion *motion) {
    if (!motion || --motion->holds > 0) return;
    for (int i = 0; i < motion->count; i++) free(motion->trajectories[i].waypoints);
    free(motion);
}

size_t motion_bytes(const Motion *motion) {
    size_t bytes = 0;
    for (int i = 0; i < motion->count; i++)
        bytes += (size_t)motion->trajectories[i].count * sizeof(Waypoint);
    return bytes;
}

bool touches_floor(Ball ball) {
    return ball.centre.y - FLOOR_HEIGHT <= (1 + FLOOR_MARGIN) * ball.radius;
}

Vec3 rolling_turn(Ball from, Ball to) {
    return vec3_scale(vec3_cross((Vec3){0, 1, 0}, vec3_subtract(to.centre, from.centre)),
                      2 / (from.radius + to.radius));
}

void trajectory_roll(Trajectory *trajectory) {
    Waypoint *first = trajectory->waypoints;
    Quaternion rotation = NO_TURN;
    Vec3 spin = {0, 0, 0}; /* in radians a second */
    *first = waypoint_of(first->seconds, waypoint_ball(first), rotation);
    for (Waypoint *at = first; at + 1 < first + trajectory->count; at++) {
        const Ball from = waypoint_ball(at), to = waypoint_ball(at + 1);
        const double seconds = at[1].seconds - at->seconds;
        const Vec3 rolled = rolling_turn(from, to), turn = touches_floor(from) && touches_floor(to)
                                                               ? rolled
                                                               : vec3_scale(spin, seconds);
        if (touches_floor(to)) spin = vec3_scale(rolled, 1 / seconds);
        at->turn = float3_of(turn);
        rotation = quaternion_turned(rotation, turn);
        at[1] = waypoint_of(at[1].seconds, to, rotation);
    }
}

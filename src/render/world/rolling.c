/* marble.roll: turns a marble as if it rolled without slipping along the keyframes of its
 * position. The turns are composed as unit quaternions.
 *
 * Between two keyframes a marble moves along one line, whatever the ease, and so turns about one
 * axis. Only the path that closes a loop is curved, so a loop is also cut into LOOP_CUTS lines. */
#include "render/world/motion.h"

#include "scene/model/timeline.h"

enum { LOOP_CUTS = 256 };

typedef struct {
    double w;
    Vec3 v;
} Quaternion;

static Quaternion quaternion_about(Vec3 axis, double angle) {
    return (Quaternion){cos(angle / 2),
                        vec3_scale(axis, sin(angle / 2) / (vec3_length(axis) + 1e-300))};
}

static Quaternion quaternion_product(Quaternion a, Quaternion b) {
    return (Quaternion){a.w * b.w - vec3_dot(a.v, b.v),
                        vec3_along(vec3_along(vec3_cross(a.v, b.v), b.v, a.w), a.v, b.w)};
}

static Vec3 quaternion_rotate(Quaternion q, Vec3 a) {
    return vec3_along(a, vec3_cross(q.v, vec3_along(vec3_cross(q.v, a), a, q.w)), 2);
}

typedef struct {
    Quaternion turn;
    double distance; /* the length of the path, in radii */
} Roll;

static Roll roll_until(const CompactMarble *marble, double seconds) {
    const Track *track = marble_track(marble, PARAM_position);
    const double cut =
        loop_seconds(marble->scene) > 0 ? loop_seconds(marble->scene) / LOOP_CUTS : INFINITY;
    Roll roll = {{.w = 1}, 0};
    Ball last = ball_at(marble, 0);
    double time = 0;
    for (int keyframe = 0, cuts = 1; time < seconds;) {
        const double keyed =
            keyframe < track->count ? track->keyframes[keyframe].seconds : INFINITY;
        time = clamp(fmin(keyed, cuts * cut), 0, seconds);
        keyframe += keyed <= time;
        cuts += cuts * cut <= time;
        const Ball next = ball_at(marble, time);
        const Vec3 axis = vec3_cross((Vec3){0, 1, 0}, vec3_subtract(next.centre, last.centre));
        const double angle = vec3_length(axis) * 2 / (last.radius + next.radius);
        roll = (Roll){quaternion_product(quaternion_about(axis, angle), roll.turn),
                      roll.distance + angle};
        last = next;
    }
    return roll;
}

/* A ball that rolls round a closed path does not come back the same way up. So that a loop has
 * no seam, the turn that is left over is undone evenly along the path, as a slight slip. */
Rotation rolled_at(const CompactMarble *marble, double seconds) {
    const bool *rolls = marble_field(marble, PARAM_roll);
    if (!*rolls || !marble_track(marble, PARAM_position)) return NO_ROTATION;
    const Roll roll = roll_until(marble, seconds),
               lap = roll_until(marble, loop_seconds(marble->scene));
    const double left_over = remainder(2 * atan2(vec3_length(lap.turn.v), lap.turn.w), 2 * PI);
    const Quaternion turn = quaternion_product(
        roll.turn,
        quaternion_about(lap.turn.v,
                         lap.distance > 0 ? -left_over * roll.distance / lap.distance : 0));
    return (Rotation){quaternion_rotate(turn, (Vec3){1, 0, 0}),
                      quaternion_rotate(turn, (Vec3){0, 1, 0}),
                      quaternion_rotate(turn, (Vec3){0, 0, 1})};
}

/* marble.roll: turns a marble as if it rolled without slipping along the keyframes of its
 * position. Off the floor it keeps the spin with which it last touched. A marble whose keyframes
 * are all off the floor is taken to run on something that is not drawn, and rolls all the way.
 *
 * Between two keyframes a marble moves along one line, whatever the ease, and so turns about one
 * axis. Only the path that closes a loop is curved, so a loop is also cut into LOOP_CUTS lines. */
#include "render/world/motion.h"

#include "scene/model/timeline.h"

enum { LOOP_CUTS = 256 };

typedef struct {
    Quaternion rotation;
    double angle; /* of all its turns together */
} Roll;

static bool ever_touches_floor(const CompactMarble *marble, const Track *track) {
    for (int i = 0; i < track->count; i++) {
        if (touches_floor(ball_at(marble, track->keyframes[i].seconds))) return true;
    }
    return false;
}

/* The spin that rolling has just before the end of a line, where an ease may have slowed it. */
static Vec3 spin_on_arrival(const CompactMarble *marble, double start, double end) {
    const double moment = 1e-6 * (end - start);
    return vec3_scale(
        rolling_turn(ball_at(marble, end - 2 * moment), ball_at(marble, end - moment)), 1 / moment);
}

static Roll roll_until(const CompactMarble *marble, double seconds) {
    const Track *track = marble_track(marble, PARAM_position);
    const double cut =
        loop_seconds(marble->scene) > 0 ? loop_seconds(marble->scene) / LOOP_CUTS : INFINITY;
    const bool can_fly = ever_touches_floor(marble, track);
    Roll roll = {NO_TURN, 0};
    Vec3 spin = {0, 0, 0};
    Ball from = ball_at(marble, 0);
    double start = 0;
    for (int keyframe = 0, cuts = 1; start < seconds;) {
        const double keyed =
                         keyframe < track->count ? track->keyframes[keyframe].seconds : INFINITY,
                     next = fmin(keyed, cuts * cut), end = isinf(next) ? seconds : next;
        keyframe += keyed <= end;
        cuts += cuts * cut <= end;
        if (end <= start + 1e-12 && end < seconds) continue;
        const Ball to = ball_at(marble, end);
        const Vec3 turn = !can_fly || (touches_floor(from) && touches_floor(to))
                              ? rolling_turn(from, end > seconds ? ball_at(marble, seconds) : to)
                              : vec3_scale(spin, lesser(end, seconds) - start);
        if (touches_floor(to)) spin = spin_on_arrival(marble, start, end);
        roll = (Roll){quaternion_turned(roll.rotation, turn), roll.angle + vec3_length(turn)};
        from = to;
        start = end;
    }
    return roll;
}

/* A ball that rolls round a closed path does not come back the same way up. So that a loop has
 * no seam, the turn that is left over is undone evenly along the path, as a slight slip. */
Quaternion rolled_at(const CompactMarble *marble, double seconds) {
    const bool *rolls = marble_field(marble, PARAM_roll);
    if (!*rolls || !marble_track(marble, PARAM_position)) return NO_TURN;
    const Roll roll = roll_until(marble, seconds),
               lap = roll_until(marble, loop_seconds(marble->scene));
    const Vec3 slip = turn_between(lap.rotation, NO_TURN);
    return quaternion_after(
        roll.rotation,
        quaternion_turned(NO_TURN, vec3_scale(slip, lap.angle > 0 ? roll.angle / lap.angle : 0)));
}

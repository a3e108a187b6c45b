/* Interpolates and integrates keyframes, and closes them into loops. */
#include "scene/time/track.h"

#include "base/quaternion.h"

#include <string.h>

const char *const EASE_NAMES[] = {"linear", "smooth", "in", "out", "spring", "step"};

/* A mass on a spring, let go at 0: it overshoots by a sixth, and is at rest by 1. */
static double spring(double t) {
    const double decay = 7, frequency = 12;
    return 1 - exp(-decay * t) * (cos(frequency * t) + decay / frequency * sin(frequency * t));
}

static double eased(Ease ease, double t) {
    switch (ease) {
    case EASE_SMOOTH: return smoothstep(0, 1, t);
    case EASE_IN: return t * t;
    case EASE_OUT: return 1 - square(1 - t);
    case EASE_SPRING: return spring(t) + t * t * (1 - spring(1));
    case EASE_STEP: return 0;
    default: return t;
    }
}

static double share_at(const Keyframe *from, const Keyframe *to, double seconds) {
    const double length = to->seconds - from->seconds;
    return length > 0 ? eased(to->ease, clamp((seconds - from->seconds) / length, 0, 1)) : 0;
}

/* The integral of x from the first keyframe to a time between `from` and `to`. It uses Simpson's
 * rule, which is exact for every ease but the spring. */
static double area_to(const Keyframe *from, const Keyframe *to, double seconds) {
    enum { STEPS = 32 };
    double sum = 0;
    for (int i = 0; i <= STEPS; i++) {
        const int weight = i % STEPS == 0 ? 1 : 2 + 2 * (i % 2);
        sum += weight * share_at(from, to, mix(from->seconds, seconds, (double)i / STEPS));
    }
    return from->area +
           (seconds - from->seconds) * mix(from->value.x, to->value.x, sum / (3 * STEPS));
}

/* This copies member by member to leave `owned` unread, since another thread may be changing its
 * count of holds. */
Track *track_copy(const Track *track) {
    Track *copy = malloc(track_size(track->count));
    if (!copy) return NULL;
    copy->source = track->source;
    copy->tail = track->tail;
    copy->count = track->count;
    memcpy(copy->keyframes, track->keyframes, (size_t)track->count * sizeof(Keyframe));
    return copy;
}

void track_finish(Track *track) {
    track->keyframes[0].area = 0;
    for (Keyframe *keyframe = track->keyframes + 1; keyframe < track->keyframes + track->count;
         keyframe++)
        keyframe->area = area_to(keyframe - 1, keyframe, keyframe->seconds);
}

static int keyframes_up_to(const Track *track, double seconds) {
    int low = 0, high = track->count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (track->keyframes[middle].seconds <= seconds) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The keyframes on either side of a time. Past the ends, both are the nearest. */
typedef struct {
    const Keyframe *from, *to;
} Stretch;

static Stretch stretch_at(const Track *track, double seconds) {
    const int next = keyframes_up_to(track, seconds);
    return (Stretch){&track->keyframes[max_int(next - 1, 0)],
                     &track->keyframes[min_int(next, track->count - 1)]};
}

/* The change from one value to another, which for a rotation is a turn. */
static Vec3 difference(Loop loop, Vec3 from, Vec3 to) {
    return loop.is_rotation ? turn_between(quaternion_unpack(from), quaternion_unpack(to))
                            : vec3_subtract(to, from);
}

static Vec3 changed(Loop loop, Vec3 value, Vec3 change, double share) {
    return loop.is_rotation ? quaternion_pack(quaternion_turned(quaternion_unpack(value),
                                                                vec3_scale(change, share)))
                            : vec3_along(value, change, share);
}

static Vec3 plain_value(const Track *track, double seconds, Loop loop) {
    const Stretch stretch = stretch_at(track, seconds);
    return changed(loop, stretch.from->value,
                   difference(loop, stretch.from->value, stretch.to->value),
                   share_at(stretch.from, stretch.to, seconds));
}

/* Values that differ by whole periods, such as 0 and 360 degrees, are the same. */
static Vec3 change_between(const Track *track, Loop loop, double before, double after) {
    Vec3 change =
        difference(loop, plain_value(track, before, loop), plain_value(track, after, loop));
    if (loop.period > 0) change.x = remainder(change.x, loop.period);
    return change;
}

/* When a loop may start to return to its first value. */
static double return_start(const Track *track) {
    return track->keyframes[track->count - 1].seconds - track->tail;
}

/* A loop closes by subtracting `gap`, its last value less its first, along a smoothstep that lasts
 * from `start` to the loop's end. */
typedef struct {
    Vec3 gap;
    double start, length;
} Return;

/* False if there is no loop, or it has no time after the last keyframe. */
static bool find_return(Return *back, const Track *track, Loop loop) {
    const double start = return_start(track);
    if (loop.seconds == 0 || start >= loop.seconds) return false;
    *back = (Return){change_between(track, loop, 0, loop.seconds), start, loop.seconds - start};
    return true;
}

Vec3 track_value(const Track *track, double seconds, Loop loop) {
    Return back;
    if (!find_return(&back, track, loop)) return plain_value(track, seconds, loop);
    return changed(loop, plain_value(track, seconds, loop), back.gap,
                   -smoothstep(back.start, loop.seconds, seconds));
}

double track_area(const Track *track, double seconds, Loop loop) {
    const Stretch start = stretch_at(track, 0), end = stretch_at(track, seconds);
    const double area = area_to(end.from, end.to, seconds) - area_to(start.from, start.to, 0);
    Return back;
    if (!find_return(&back, track, loop)) return area;
    const double t = clamp((seconds - back.start) / back.length, 0, 1);
    return area - back.gap.x * back.length * t * t * t * (1 - t / 2); /* smoothstep's integral */
}

bool track_jumps_at_seam(const Track *track, Loop loop, double frame_seconds) {
    const double last_frame = loop.seconds - frame_seconds;
    if (return_start(track) < last_frame - 1e-3 * frame_seconds) return false;
    const double seam = vec3_length(change_between(track, loop, last_frame, 0)),
                 before = vec3_length(
                     change_between(track, loop, last_frame - frame_seconds, last_frame)),
                 after = vec3_length(change_between(track, loop, 0, frame_seconds));
    return last_frame > 0 && seam > 2 * greater(before, after) + 1e-6;
}

#include "scene/time/track.h"

#include <string.h>

const char *const EASE_NAMES[] = {"linear", "smooth", "in", "out", "spring", "step"};

/* The share of a loop that the way back takes, if the keyframes leave it less. */
#define LEAST_RETURN 0.25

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

/* By Simpson's rule, which is exact for all but the spring. */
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

/* It leaves the count of holds unread, since another thread may be changing that. */
Track *track_copy(const Track *track) {
    Track *copy = malloc(track_size(track->count));
    if (!copy) return NULL;
    copy->source = track->source;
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

static Vec3 plain_value(const Track *track, double seconds) {
    const Stretch stretch = stretch_at(track, seconds);
    return vec3_along(stretch.from->value, vec3_along(stretch.to->value, stretch.from->value, -1),
                      share_at(stretch.from, stretch.to, seconds));
}

/* How a loop gets back to its first value: it takes the gap out, smoothly, from `start` to
 * its end. */
typedef struct {
    Vec3 gap;
    double start;
} Return;

static Return return_of(const Track *track, Loop loop) {
    Vec3 gap = vec3_along(plain_value(track, loop.seconds), plain_value(track, 0), -1);
    if (loop.period > 0) gap.x = remainder(gap.x, loop.period);
    return (Return){
        gap, fmin(track->keyframes[track->count - 1].seconds, (1 - LEAST_RETURN) * loop.seconds)};
}

Vec3 track_value(const Track *track, double seconds, Loop loop) {
    if (loop.seconds == 0) return plain_value(track, seconds);
    const Return back = return_of(track, loop);
    return vec3_along(plain_value(track, seconds), back.gap,
                      -smoothstep(back.start, loop.seconds, seconds));
}

double track_area(const Track *track, double seconds, Loop loop) {
    const Stretch start = stretch_at(track, 0), end = stretch_at(track, seconds);
    const double area = area_to(end.from, end.to, seconds) - area_to(start.from, start.to, 0);
    if (loop.seconds == 0) return area;
    const Return back = return_of(track, loop);
    const double length = loop.seconds - back.start,
                 t = clamp((seconds - back.start) / length, 0, 1);
    return area - back.gap.x * length * t * t * t * (1 - t / 2); /* smoothstep's integral */
}

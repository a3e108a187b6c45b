#include "scene/track.h"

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

static double share_at(const Key *from, const Key *to, double seconds) {
    const double length = to->seconds - from->seconds;
    return length > 0 ? eased(to->ease, clamp((seconds - from->seconds) / length, 0, 1)) : 0;
}

/* By Simpson's rule, which is exact for all but the spring. */
static double area_to(const Key *from, const Key *to, double seconds) {
    enum { STEPS = 32 };
    double sum = 0;
    for (int i = 0; i <= STEPS; i++) {
        const int weight = i % STEPS == 0 ? 1 : 2 + 2 * (i % 2);
        sum += weight * share_at(from, to, mix(from->seconds, seconds, (double)i / STEPS));
    }
    return from->area +
           (seconds - from->seconds) * mix(from->value.x, to->value.x, sum / (3 * STEPS));
}

void track_finish(Track *track) {
    track->keys[0].area = 0;
    for (Key *key = track->keys + 1; key < track->keys + track->count; key++)
        key->area = area_to(key - 1, key, key->seconds);
}

static int keys_up_to(const Track *track, double seconds) {
    int low = 0, high = track->count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (track->keys[middle].seconds <= seconds) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The keys on either side of a time. Past the ends, they are copies moved in time. */
static void find_pair(Key pair[2], const Track *track, double seconds, double loop) {
    const int count = loop > 0 ? max_int(keys_up_to(track, loop), 1) : track->count;
    const int next = min_int(keys_up_to(track, seconds), count);
    const Key first = track->keys[0], last = track->keys[count - 1];
    pair[0] = next > 0 ? track->keys[next - 1] : loop > 0 ? last : first;
    pair[1] = next < count ? track->keys[next] : loop > 0 ? first : last;
    if (next == count) pair[1].seconds += loop;
    if (next > 0) return;
    pair[0].seconds -= loop;
    pair[0].area = 0;
    pair[0].area = -area_to(&pair[0], &pair[1], first.seconds);
}

Vec3 track_value(const Track *track, double seconds, double loop) {
    Key pair[2];
    find_pair(pair, track, seconds, loop);
    const double share = share_at(&pair[0], &pair[1], seconds);
    return vec3_along(pair[0].value, vec3_along(pair[1].value, pair[0].value, -1), share);
}

double track_area(const Track *track, double seconds, double loop) {
    Key start[2], end[2];
    find_pair(start, track, 0, loop);
    find_pair(end, track, seconds, loop);
    return area_to(&end[0], &end[1], seconds) - area_to(&start[0], &start[1], 0);
}

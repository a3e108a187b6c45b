/* A track: one key's keyframes, and how its value moves between them. */
#pragma once

#include "scene/values/owned.h"
#include "scene/values/param.h"

typedef enum { EASE_LINEAR, EASE_SMOOTH, EASE_IN, EASE_OUT, EASE_SPRING, EASE_STEP } Ease;

enum { EASE_COUNT = EASE_STEP + 1 };

extern const char *const EASE_NAMES[EASE_COUNT];

typedef struct {
    double seconds;
    Vec3 value;           /* a number is its x */
    Ease ease;            /* shapes the way here from the keyframe before */
    bool is_left_to_seed; /* then `value` is the key's default until the seed picks one */
    double area;          /* the integral of x, from the first keyframe to this one */
} Keyframe;

/* The table or sound that a track follows, if `path` is not empty. Such a track has no keyframes
 * until scene_resolve() reads them. */
typedef struct {
    Text path, column, time_column;
    double rate; /* rows a second without a time column, or 0 for a row a frame */
    Ease ease;
    bool is_mapped;
    Vec3 from, to; /* the values for a cell of 0 and of 1, or for silence and the loudest sound */

    bool is_sound;
    double attack, release; /* in seconds */
    double band[2];         /* in hertz; 0 for all of the sound */
} TrackSource;

#define USUAL_ATTACK 0.02
#define USUAL_RELEASE 0.15

typedef struct {
    Owned owned;
    TrackSource source;
    double tail; /* seconds of keyframes after a sound has ended, in which a loop may close */
    int count;
    Keyframe keyframes[]; /* in order of time */
} Track;

static inline size_t track_size(int count) {
    return sizeof(Track) + (size_t)count * sizeof(Keyframe);
}

/* A copy that no scene owns yet, or NULL if memory runs out. */
Track *track_copy(const Track *track);

/* Fills in the keyframes' areas. */
void track_finish(Track *track);

typedef struct {
    double seconds;   /* 0 if there is no loop */
    double period;    /* 360 for degrees or 1 for turns; 0 for any other value */
    bool is_rotation; /* the values are packed quaternions, which take the shorter arc */
} Loop;

/* The first value holds before the first keyframe, and the last after the last. In a loop, the time
 * after the last keyframe is spent in easing back to the first value. */
Vec3 track_value(const Track *track, double seconds, Loop loop);

/* The integral of x from second 0. */
double track_area(const Track *track, double seconds, Loop loop);

/* Whether a loop has no frame after the last keyframe, and so steps from its last frame to its
 * first by more than twice as much as between the frames on either side. */
bool track_jumps_at_seam(const Track *track, Loop loop, double frame_seconds);

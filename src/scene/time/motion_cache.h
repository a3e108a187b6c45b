/* Remembers the motion that was last simulated, and the table of tracks that was last read, since
 * each may take seconds. A scene and all of its copies share one cache, from any number of threads.
 * So moving the camera or a slider redoes neither. */
#pragma once

#include "scene/time/trajectory.h"

#include <stdint.h>

typedef struct MotionCache MotionCache;

typedef enum { SIMULATED_MOTION, TABLED_MOTION, MOTION_KINDS } MotionKind;

/* An empty cache with one hold on it, or NULL if memory runs out. */
MotionCache *motion_cache_create(void);

/* The last release frees the cache. */
void motion_cache_hold(MotionCache *cache);
void motion_cache_release(MotionCache *cache);

/* A *digest* is a hash of all that a motion depends on. This adds numbers to one. */
uint64_t digest_numbers(uint64_t digest, const double *numbers, size_t count);

#define DIGEST(digest, ...)                                                                        \
    digest_numbers(digest, (const double[]){__VA_ARGS__},                                          \
                   sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

/* A hold on the motion that has this digest, or NULL. */
Motion *motion_cache_find(MotionCache *cache, MotionKind kind, uint64_t digest);

/* The cache takes a hold of its own, and lets go of the earlier motion of that kind. */
void motion_cache_keep(MotionCache *cache, MotionKind kind, uint64_t digest, Motion *motion);

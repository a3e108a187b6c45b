/* One slot for each kind of motion, under one lock. */
#include "scene/time/motion_cache.h"

#include "base/hash.h"

#include <pthread.h>
#include <stdlib.h>

struct MotionCache {
    atomic_int holds;
    pthread_mutex_t lock;
    uint64_t digests[MOTION_KINDS];
    Motion *motions[MOTION_KINDS];
};

MotionCache *motion_cache_create(void) {
    MotionCache *cache = calloc(1, sizeof *cache);
    if (!cache) return NULL;
    atomic_init(&cache->holds, 1);
    pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

void motion_cache_hold(MotionCache *cache) { cache->holds++; }

void motion_cache_release(MotionCache *cache) {
    if (--cache->holds > 0) return;
    for (int kind = 0; kind < MOTION_KINDS; kind++) motion_release(cache->motions[kind]);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

uint64_t digest_numbers(uint64_t digest, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        digest = hash_at(digest ^ bits, 0);
    }
    return digest;
}

Motion *motion_cache_find(MotionCache *cache, MotionKind kind, uint64_t digest) {
    pthread_mutex_lock(&cache->lock);
    Motion *motion = cache->digests[kind] == digest ? cache->motions[kind] : NULL;
    if (motion) motion->holds++;
    pthread_mutex_unlock(&cache->lock);
    return motion;
}

void motion_cache_keep(MotionCache *cache, MotionKind kind, uint64_t digest, Motion *motion) {
    motion->holds++;
    pthread_mutex_lock(&cache->lock);
    Motion *earlier = cache->motions[kind];
    cache->motions[kind] = motion;
    cache->digests[kind] = digest;
    pthread_mutex_unlock(&cache->lock);
    motion_release(earlier);
}

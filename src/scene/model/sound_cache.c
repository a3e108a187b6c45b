/* A least-recently-used list of decoded sounds, under one lock. The lock is not held while ffmpeg
 * runs: a thread that wants the same sound waits for it, and one that wants another goes ahead. */
#include "scene/model/sound_cache.h"

#include "base/error.h"
#include "base/path.h"
#include "scene/sound/sound.h"

#include <pthread.h>
#include <string.h>

/* The loudness of the longest sound takes about half of this. */
enum { MOST_BYTES = 64 << 20 };

/* All that the result of a decoding depends on. */
typedef struct {
    uint64_t stamp;    /* of the file: see file_stamp() */
    bool wants_levels; /* or else only the length */
    TrackSource source;
} Request;

typedef struct Entry {
    struct Entry *older;
    Request request;
    bool is_pending;       /* a thread is decoding it */
    bool is_worth_keeping; /* false after a failure, and for a pipe, which has no stamp */
    double seconds;
    Track *levels; /* the loudness, from 0 to 1, in x */
} Entry;

struct SoundCache {
    atomic_int holds;
    pthread_mutex_t lock;
    pthread_cond_t decoded;
    Entry *newest;
};

SoundCache *sound_cache_create(void) {
    SoundCache *cache = calloc(1, sizeof *cache);
    if (!cache) return NULL;
    atomic_init(&cache->holds, 1);
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->decoded, NULL);
    return cache;
}

static void drop(Entry **link) {
    Entry *entry = *link;
    *link = entry->older;
    free(entry->levels);
    free(entry);
}

void sound_cache_hold(SoundCache *cache) { cache->holds++; }

void sound_cache_release(SoundCache *cache) {
    if (--cache->holds > 0) return;
    while (cache->newest) drop(&cache->newest);
    pthread_mutex_destroy(&cache->lock);
    pthread_cond_destroy(&cache->decoded);
    free(cache);
}

static bool are_same(const Request *a, const Request *b) {
    const TrackSource *one = &a->source, *other = &b->source;
    return a->stamp == b->stamp && a->wants_levels == b->wants_levels &&
           strcmp(one->path.chars, other->path.chars) == 0 && one->attack == other->attack &&
           one->release == other->release && one->band[0] == other->band[0] &&
           one->band[1] == other->band[1];
}

/* The link to a request's entry, or the null link at the list's end. */
static Entry **find(SoundCache *cache, const Request *request) {
    Entry **link = &cache->newest;
    while (*link && !are_same(&(*link)->request, request)) link = &(*link)->older;
    return link;
}

static marbler_status decode(Entry *entry, marbler_error *error) {
    const TrackSource *source = &entry->request.source;
    return entry->request.wants_levels ? track_from_sound(&entry->levels, source, error)
                                       : sound_length(&entry->seconds, source->path.chars, error);
}

/* Locks the cache, even if it fails. The entry lasts until unlock_and_trim(). */
static marbler_status lock_and_get(const Entry **found, SoundCache *cache, const Request *request,
                                   marbler_error *error) {
    pthread_mutex_lock(&cache->lock);
    Entry **link = NULL;
    while (*(link = find(cache, request)) && (*link)->is_pending)
        pthread_cond_wait(&cache->decoded, &cache->lock);
    Entry *entry = *link;
    if (entry) {
        *link = entry->older;
    } else {
        entry = malloc(sizeof *entry);
        if (!entry) return NO_MEMORY(error);
        *entry = (Entry){.request = *request, .is_pending = true};
    }
    entry->older = cache->newest;
    *found = cache->newest = entry;
    if (!entry->is_pending) return MARBLER_OK;

    pthread_mutex_unlock(&cache->lock);
    const marbler_status status = decode(entry, error);
    pthread_mutex_lock(&cache->lock);
    entry->is_pending = false;
    entry->is_worth_keeping = status == MARBLER_OK && request->stamp != 0;
    pthread_cond_broadcast(&cache->decoded);
    return status;
}

static void unlock_and_trim(SoundCache *cache) {
    size_t bytes = 0;
    for (Entry **link = &cache->newest; *link;) {
        Entry *entry = *link;
        if (!entry->is_pending) {
            bytes += sizeof *entry + (entry->levels ? track_size(entry->levels->count) : 0);
            if (bytes > MOST_BYTES || !entry->is_worth_keeping) {
                drop(link);
                continue;
            }
        }
        link = &entry->older;
    }
    pthread_mutex_unlock(&cache->lock);
}

marbler_status sound_cache_length(SoundCache *cache, double *seconds, const char *path,
                                  marbler_error *error) {
    Request request = {.stamp = file_stamp(path)};
    stpcpy(request.source.path.chars, path);
    const Entry *entry = NULL;
    const marbler_status status = lock_and_get(&entry, cache, &request, error);
    if (status == MARBLER_OK) *seconds = entry->seconds;
    unlock_and_trim(cache);
    return status;
}

static void map_levels(Track *track, const TrackSource *source) {
    const Vec3 range = vec3_subtract(source->to, source->from);
    track->source = *source;
    for (Keyframe *each = track->keyframes; each < track->keyframes + track->count; each++) {
        each->value = vec3_along(source->from, range, each->value.x);
        each->ease = source->ease;
    }
}

/* Levels are kept from 0 to 1, so that one entry serves every key that follows the same sound. */
marbler_status sound_cache_track(SoundCache *cache, Track **track, const TrackSource *source,
                                 marbler_error *error) {
    Request request = {file_stamp(source->path.chars), true, *source};
    request.source.from = (Vec3){0, 0, 0};
    request.source.to = (Vec3){1, 0, 0};
    const Entry *entry = NULL;
    const marbler_status status = lock_and_get(&entry, cache, &request, error);
    if (status == MARBLER_OK) *track = track_copy(entry->levels);
    unlock_and_trim(cache);
    TRY(status);
    if (!*track) return NO_MEMORY(error);
    map_levels(*track, source);
    return MARBLER_OK;
}

/* Remembers what has been decoded from sounds, since each decoding runs ffmpeg over a whole file. A
 * scene and all of its copies share one cache, from any number of threads. A file that has been
 * saved again is decoded again. */
#pragma once

#include "scene/time/track.h"

typedef struct SoundCache SoundCache;

/* An empty cache with one hold on it, or NULL if memory runs out. */
SoundCache *sound_cache_create(void);

/* The last release frees the cache. */
void sound_cache_hold(SoundCache *cache);
void sound_cache_release(SoundCache *cache);

/* These do what sound_length() and track_from_sound() do. */
marbler_status sound_cache_length(SoundCache *cache, double *seconds, const char *path,
                                  marbler_error *error);
marbler_status sound_cache_track(SoundCache *cache, Track **track, const TrackSource *source,
                                 marbler_error *error);

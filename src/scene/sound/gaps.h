/* Finds the gaps in a recording from its timestamps.
 *
 * Recorders leave out what is silent or muted, and a video's sound may start after its pictures.
 * Raw samples have no timestamps, so they would close up. ffmpeg's aresample filter can fill gaps,
 * but it holds each one whole in memory, and starts over wherever a broadcast changes its channels.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Both are counts of samples, at SOUND_RATE. */
typedef struct {
    long after; /* the samples of the recording that come before it, without earlier gaps */
    long length;
} Gap;

/* It starts as all zeros. */
typedef struct {
    Gap *gaps; /* in order; to free() */
    size_t count, room;
    bool is_out_of_memory;
    long samples, silence; /* in the recording so far, and in its gaps */
    long next_time;        /* the timestamp at which the last block ended */
    char line[128];        /* of the listing, while it is incomplete */
    size_t line_length;
} GapFinder;

/* Takes the next bytes of a listing by ffmpeg's "framecrc" format, which has a line for each block
 * of samples: its stream, two timestamps, its duration, and more. */
void gap_finder_read(GapFinder *finder, const char *bytes, size_t size);

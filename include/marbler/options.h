/* Options: how a picture is computed and saved. */
#ifndef MARBLER_OPTIONS_H
#define MARBLER_OPTIONS_H

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct marbler_options marbler_options;

MARBLER_API marbler_status marbler_options_create(marbler_options **options, marbler_error *error);
MARBLER_API void marbler_options_destroy(marbler_options *options);

/* None of these changes a frame's pixels, until they are saved with a loss.
 *
 * "threads"  a count, or 0 (the default) for OMP_NUM_THREADS or every core that may be used
 * "isa"      auto (the default), baseline, avx2 or avx512
 * "timing"   true to time each stage, which slows a frame by a few percent
 * "resume"   true to keep the frames that are already saved, whole, from the same scene
 * "shards"   how many processes share the frames, 1 by default
 * "shard"    which of them this is, counted from 0
 * "columns"  of a sprite sheet, or 0 (the default) for a square one
 * "padding"  pixels round each frame of a sprite sheet, 2 by default
 * "max_sheet"  the longest side of a sheet. Frames that do not fit go on to further sheets
 * "lossy"      a quality from 0 to 100 for JPEG, WebP, GIF and video, or -1 for each one's own
 * "max_bytes"  such as 256K. Each file gets about the best quality that fits, or the call fails
 * "metadata"   false to leave the scene out of every file */
MARBLER_API marbler_status marbler_options_set(marbler_options *options, const char *name,
                                               const char *value, marbler_error *error);

#ifdef __cplusplus
}
#endif

#endif

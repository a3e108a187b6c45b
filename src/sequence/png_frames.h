/* Turns frames into PNG files, a band of rows at a time. A band is painted, filtered and deflated
 * by one thread while it is still in that core's cache, so no whole frame of pixels ever exists. */
#pragma once

#include "image/png_strip.h"
#include "render/frame.h"

/* What all frames share. */
typedef struct {
    const marbler_renderer *renderer;
    int band_count;
    StripEncoder *encoders; /* one for each thread */
    Strip *still;           /* by band: encoded once if nothing in it moves, and otherwise empty */
} PngFrames;

/* One frame on its way. It can be used again for any number. */
typedef struct {
    Frame frame;
    Strip *moving;
    const Strip **strips; /* by band: the still or the moving one */
} PngFrame;

/* Free these even after a failure. */
marbler_status png_frames_create(PngFrames *frames, const marbler_renderer *renderer,
                                 marbler_error *error);
void png_frames_free(PngFrames *frames);
marbler_status png_frame_create(PngFrame *frame, const PngFrames *frames, marbler_error *error);
void png_frame_free(PngFrame *frame, const PngFrames *frames);

marbler_status png_frame_save(PngFrame *frame, const PngFrames *frames, int number,
                              const char *path, marbler_error *error);

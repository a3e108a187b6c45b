/* Turns frames into PNG files. One thread paints, filters and codes each row while it is still in
 * that core's cache, so no whole frame of pixels ever exists. */
#pragma once

#include "image/png_strip.h"
#include "render/frame.h"

/* What all frames share. */
typedef struct {
    const marbler_renderer *renderer;
    int band_count;
    StripTemplate *templates;
} PngFrames;

/* One frame on its way. It can be used again for any number. */
typedef struct {
    Frame frame;
    Piece *strips;
} PngFrame;

/* Free these even after a failure. */
marbler_status png_frames_create(PngFrames *frames, const marbler_renderer *renderer,
                                 marbler_error *error);
void png_frames_free(PngFrames *frames);
marbler_status png_frame_create(PngFrame *frame, const PngFrames *frames, marbler_error *error);
void png_frame_free(PngFrame *frame, const PngFrames *frames);

marbler_status png_frame_encode(PngFrame *frame, const PngFrames *frames, int number,
                                marbler_error *error);
marbler_status png_frame_save(const PngFrame *frame, const PngFrames *frames, const char *path,
                              marbler_error *error);

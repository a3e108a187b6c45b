/* The kinds of output. Each is called with its frames chosen and its folder made. */
#pragma once

#include "image/canvas.h"
#include "sequence/run.h"

marbler_status save_images(Run *run, marbler_error *error);
marbler_status stream_images(Run *run, marbler_error *error);

/* Frames as pixels, whether they are rendered or read. */
typedef struct {
    const marbler_scene *scene;
    InputDigest inputs;
    marbler_format format;
    marbler_status (*draw)(Canvas *canvas, void *source, int frame, marbler_error *error);
    void *source;
} Footage;

marbler_status save_video(Run *run, const Footage *footage, marbler_error *error);
marbler_status save_sheet(Run *run, const Footage *footage, marbler_error *error);

/* Whether a name is that of a video or a sheet, and so of one output for all frames. */
bool is_reel(const char *output);
marbler_status save_reel(Run *run, const Footage *footage, marbler_error *error);

#define REEL_ENDINGS ".mp4, .webm, .mov, .gif, .apng, .webp, or .json for a sprite sheet"

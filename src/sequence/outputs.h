/* A run saves frames as one kind of output, and reports its progress. */
#pragma once

#include "base/guard.h"
#include "image/canvas.h"
#include "render/frame/renderer.h"
#include "sequence/frames.h"

#include <stdio.h>

typedef struct {
    const char *output;
    const marbler_options *options;
    const marbler_renderer *renderer; /* NULL if the frames come from files */
    marbler_progress_fn *progress;
    void *user;
    FrameList frames;
    int done;
    Guard guard; /* knows the files that the run reads */
} Run;

void run_free(Run *run);

/* NULL `frames` are the whole animation, or else the scene's still. */
marbler_status run_choose_frames(Run *run, const char *frames, const marbler_scene *scene,
                                 bool is_still, marbler_error *error);

/* Counts the frame, unless it is -1. Returns MARBLER_CANCELLED if the run should stop. */
marbler_status run_report(Run *run, marbler_event event, const char *path, int frame,
                          marbler_error *error);

/* Removes what a killed run left of the files that `name` gives this run's frames. */
void run_remove_temporaries(const Run *run, const char *name, bool is_numbered);

/* For an output that holds all the frames: passes it through the guard, and makes its folder. */
marbler_status run_prepare_output(Run *run, const marbler_scene *scene, marbler_error *error);

/* Writes to a pipe. It can be stopped while the pipe is full, and a closed one raises no signal. */
marbler_status run_write(Run *run, int pipe, const char *bytes, size_t size, marbler_error *error);

/* Each kind of output is called with its frames chosen and its folder made. */
marbler_status save_images(Run *run, marbler_error *error);
marbler_status stream_images(Run *run, marbler_error *error);

/* Frames as pixels, whether they are rendered or read. */
typedef struct {
    const marbler_scene *scene;
    InputDigest inputs;
    marbler_format format;
    marbler_status (*draw)(Canvas *canvas, void *user, int frame, marbler_error *error);
    void *user;
} FrameSource;

marbler_status save_video(Run *run, const FrameSource *source, marbler_error *error);

/* An animation in an atlas. */
typedef struct {
    const char *name;
    FrameList frames;
} Clip;

/* The run's frames are those of each clip in turn. */
marbler_status save_sprite_sheets(Run *run, const FrameSource *source, const Clip *clips, int count,
                                  marbler_error *error);

/* These hold all frames in one output. */
bool is_video_or_sheet(const char *output);
marbler_status save_video_or_sheet(Run *run, const FrameSource *source, marbler_error *error);

#define VIDEO_OR_SHEET_ENDINGS ".mp4, .webm, .mov, .gif, .apng, .webp, or .json for a sprite sheet"

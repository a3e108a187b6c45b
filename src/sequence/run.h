/* What every kind of output has: its frames, and someone to tell how it goes. */
#pragma once

#include "render/renderer.h"
#include "sequence/frame_list.h"

typedef struct {
    const char *output;
    const marbler_options *options;
    const marbler_renderer *renderer; /* NULL if the frames come from files */
    marbler_progress_fn *progress;
    void *user;
    FrameList frames;
    int done;
} Run;

/* NULL `frames` are the whole animation, or else the scene's still. */
marbler_status run_choose_frames(Run *run, const char *frames, const marbler_scene *scene,
                                 bool is_still, marbler_error *error);

/* Counts the frame, unless it is -1. Returns MARBLER_CANCELLED if the run should stop. */
marbler_status run_announce(Run *run, marbler_event event, const char *path, int frame,
                            marbler_error *error);

/* Removes what a killed run left of the files that `name` gives this run's frames. */
void run_clear_leftovers(const Run *run, const char *name, bool is_numbered);

/* Writes to a pipe. It can be stopped while the pipe is full, and a closed one raises no signal. */
marbler_status run_write(Run *run, int pipe, const char *bytes, size_t size, marbler_error *error);

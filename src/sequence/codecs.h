/* What to tell ffmpeg for each kind of video. */
#pragma once

#include "base/path.h"

#include <marbler/marbler.h>

enum { MAX_ARGUMENTS = 64 };

/* A command that reads raw frames from its standard input. `arguments` point into the rest. */
typedef struct {
    char *arguments[MAX_ARGUMENTS];
    char words[1024];
    char output[sizeof "file:" + PATH_MAX];
} Command;

typedef struct {
    const char *name; /* whose ending chooses the codec */
    marbler_format format;
    double fps;
    int frames;
} Video;

bool is_video(const char *name);

/* The video will be written to `path`. */
marbler_status command_for(Command *command, const Video *video, const char *path,
                           marbler_error *error);

/* The ffmpeg process. */
#pragma once

#include "sequence/codecs.h"
#include "sequence/run.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    int input;    /* a pipe */
    int messages; /* a file in memory, which cannot fill up and block it */
} Ffmpeg;

marbler_status ffmpeg_start(Ffmpeg *ffmpeg, const Command *command, marbler_error *error);

/* Follows a start that worked. It waits for the end, or kills the process if `status` says that the
 * run has failed for another reason than the pipe. */
marbler_status ffmpeg_finish(Ffmpeg *ffmpeg, Run *run, marbler_status status, marbler_error *error);

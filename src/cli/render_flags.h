/* The command line of `marbler render`. */
#pragma once

#include "flags.h"

extern const char RENDER_HELP[];
extern const Flags RENDER_FLAGS;

typedef struct {
    marbler_scene *scene;
    marbler_options *options;
    const char *output, *frames;
} RenderJob;

/* Free the job even after a failure. */
marbler_status render_job_parse(RenderJob *job, int argc, char **argv, marbler_error *error);
void render_job_free(RenderJob *job);

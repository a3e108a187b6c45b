/* The command line of `marbler render`. */
#pragma once

#include <marbler/marbler.h>

extern const char RENDER_HELP[];

typedef struct {
    marbler_scene *scene;
    marbler_options *options;
    const char *output, *frames;
    bool wants_help;
} RenderJob;

/* Free the job even after a failure. */
marbler_status render_job_parse(RenderJob *job, int argc, char **argv, marbler_error *error);
void render_job_free(RenderJob *job);

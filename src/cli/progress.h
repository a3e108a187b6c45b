/* Shows a run's progress. */
#pragma once

#include <limits.h>
#include <marbler/marbler.h>
#include <stdio.h>

typedef enum { SHOW_AUTO, SHOW_BAR, SHOW_LINES, SHOW_JSON, SHOW_NONE } Show;

marbler_status show_parse(Show *show, const char *name, marbler_error *error);

typedef struct {
    Show show;
    FILE *stream;
    const char *output;
    double started, drawn; /* in seconds */
    int done, kept;
    char last_path[PATH_MAX];
    marbler_status status; /* of showing it */
    marbler_error error;
} Progress;

/* It goes to the standard output, unless the frames do. From here on, signals only ask to stop. */
void progress_start(Progress *progress, Show show, const char *output);

/* Its `user` is the Progress. */
marbler_progress_fn progress_update;

/* Clears the bar, and says where the frames are. Returns the run's outcome, or else its own. */
marbler_status progress_finish(const Progress *progress, marbler_status status,
                               marbler_error *error);

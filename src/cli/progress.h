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
    marbler_status status; /* of writing to the stream */
    marbler_error error;
} Progress;

/* Progress goes to the standard output or, if the frames go there, to the standard error. From this
 * call on, SIGINT and SIGTERM only ask the run to stop. */
void progress_start(Progress *progress, Show show, const char *output);

/* Its `user` is the Progress. */
marbler_progress_fn progress_update;

/* Clears the bar, and says where the frames are. Returns the run's `status`, unless showing the
 * progress failed, which is then why the run stopped. */
marbler_status progress_finish(const Progress *progress, marbler_status status,
                               marbler_error *error);

/* Shows a run's progress: a bar on a terminal, and otherwise a line for each file. */
#pragma once

#include <marbler/marbler.h>

typedef struct {
    bool on_terminal;
    double started, drawn; /* in seconds */
    int saved;
    char last_path[4096];
} Progress;

void progress_start(Progress *progress);
void progress_update(Progress *progress, const marbler_progress *report);

/* Clears the bar, and says where the frames are. */
void progress_finish(const Progress *progress, const char *output);

/* How commands end and stop. */
#pragma once

#include "base/error.h"
#include "base/output_folder.h"

#include <stdio.h>

enum {
    EXIT_FAILED = 1,    /* a file could not be written, memory ran out, or images differ */
    EXIT_BAD_INPUT = 2, /* the command line, the scene or an input file is wrong */
};

/* Prints the error, if there is one. */
int exit_code_for(marbler_status status, const marbler_error *error);

marbler_status flush_output(FILE *stream, marbler_error *error);

/* Says where `what` went, if the folder moved any files aside. */
void warn_of_moved_files(const OutputFolder *folder, const char *what);

/* After this, SIGINT and SIGTERM only ask to stop, and a closed pipe is an error like any other, so
 * that no temporary file is left. */
void catch_stop_signals(void);
bool stop_was_asked(void);

/* Names the renderer that SIGINT and SIGTERM cancel. Pass NULL before that renderer is destroyed.
 */
void cancel_on_signal(marbler_renderer *renderer);

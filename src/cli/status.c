/* Exit codes, and the handlers that turn SIGINT and SIGTERM into a clean stop. */
#include "status.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int stop_signal;
static marbler_renderer *_Atomic busy_renderer;

int exit_code_for(marbler_status status, const marbler_error *error) {
    if (status == MARBLER_OK) return 0;
    fprintf(stderr, "marbler: %s\n", error->message);
    if (stop_signal) return 128 + stop_signal; /* as shells report a signal */
    return status == MARBLER_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

marbler_status flush_output(FILE *stream, marbler_error *error) {
    if (fflush(stream) == 0 && !ferror(stream)) return MARBLER_OK;
    return WRITE_FAILED(error, "cannot write to the standard output: %s", strerror(errno));
}

void warn_of_moved_files(const OutputFolder *folder, const char *what) {
    if (*folder->earlier.chars)
        fprintf(stderr, "marbler: warning: moved %s to '%s'\n", what, folder->earlier.chars);
}

static void note_signal(int number) {
    marbler_renderer *renderer = busy_renderer;
    stop_signal = number;
    if (renderer) marbler_renderer_cancel(renderer);
}

void catch_stop_signals(void) {
    const struct sigaction action = {.sa_handler = note_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool stop_was_asked(void) { return stop_signal != 0; }

void cancel_on_signal(marbler_renderer *renderer) { busy_renderer = renderer; }

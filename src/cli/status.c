#include "status.h"

#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int stop_signal;

void explain(marbler_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

int exit_code_for(marbler_status status, const marbler_error *error) {
    if (status == MARBLER_OK) return 0;
    fprintf(stderr, "marbler: %s\n", error->message);
    if (stop_signal) return 128 + stop_signal; /* as shells report a signal */
    return status == MARBLER_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

static void note_signal(int number) { stop_signal = number; }

void catch_stop_signals(void) {
    const struct sigaction action = {.sa_handler = note_signal,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool stop_was_asked(void) { return stop_signal != 0; }

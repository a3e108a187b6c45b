/* How commands fail and stop. They pass the library's statuses up, and explain them once. */
#pragma once

#include <errno.h>
#include <marbler/marbler.h>
#include <string.h>

enum {
    EXIT_FAILED = 1,    /* a file could not be written, or memory ran out */
    EXIT_BAD_INPUT = 2, /* the command line, the scene or an input file is wrong */
};

__attribute__((format(printf, 2, 3))) void explain(marbler_error *error, const char *format, ...);

/* Each explains a failure and evaluates to its status. */
#define fail(status, error, ...) (explain(error, __VA_ARGS__), (marbler_status)(status))
#define refuse(error, ...) fail(MARBLER_BAD_INPUT, error, __VA_ARGS__)

/* For the reason in errno. */
#define cannot_write(path, error)                                                                  \
    fail(MARBLER_WRITE_FAILED, error, "cannot write '%s': %s", path, strerror(errno))
#define no_memory(error) fail(MARBLER_NO_MEMORY, error, "out of memory")

/* Passes a failure on to the caller. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const marbler_status outcome = (call);                                                     \
        if (outcome != MARBLER_OK) return outcome;                                                 \
    } while (0)

/* Prints the error, if there is one. */
int exit_code_for(marbler_status status, const marbler_error *error);

/* After this, a first SIGINT or SIGTERM only asks to stop, so that no temporary file is left. A
 * second one ends the program at once. */
void catch_stop_signals(void);
bool stop_was_asked(void);

/* The library's clients pass its statuses up, and add failures of their own. */
#pragma once

#include <errno.h>
#include <marbler/marbler.h>
#include <string.h>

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

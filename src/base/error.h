/* Error handling. A function that can fail returns a marbler_status, and writes a message for
 * the user into its marbler_error. */
#pragma once

#include <errno.h>
#include <marbler/marbler.h>
#include <string.h>

__attribute__((format(printf, 2, 3))) void error_set(marbler_error *error, const char *format, ...);

/* Puts text, such as a file's name, in front of the error's message. */
__attribute__((format(printf, 2, 3))) void error_prefix(marbler_error *error, const char *format,
                                                        ...);

/* Each sets the error's message and evaluates to its status, as in `return BAD_INPUT(error,
 * ...)`. */
#define FAIL(status, error, ...) (error_set(error, __VA_ARGS__), (marbler_status)(status))
#define BAD_INPUT(error, ...) FAIL(MARBLER_BAD_INPUT, error, __VA_ARGS__)
#define WRITE_FAILED(error, ...) FAIL(MARBLER_WRITE_FAILED, error, __VA_ARGS__)
#define CANNOT_WRITE(path, error)                                                                  \
    WRITE_FAILED(error, "cannot write '%s': %s", path, strerror(errno))
#define CANCELLED(error) FAIL(MARBLER_CANCELLED, error, "stopped before the last frame")
#define NO_MEMORY(error) FAIL(MARBLER_NO_MEMORY, error, "out of memory")

/* For a public call: refuses NULL for any of the pointers listed. */
#define NOT_NULL(error, ...)                                                                       \
    TRY(refuse_null((const void *const[]){__VA_ARGS__},                                            \
                    sizeof((const void *const[]){__VA_ARGS__}) / sizeof(void *), __func__,         \
                    #__VA_ARGS__, error))

static inline marbler_status refuse_null(const void *const *pointers, size_t count,
                                         const char *call, const char *names,
                                         marbler_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (pointers[i] == NULL)
            return BAD_INPUT(error, "%s: none of these may be NULL: %s", call, names);
    }
    return MARBLER_OK;
}

/* Passes a failure on to the caller. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const marbler_status tried = (call);                                                       \
        if (tried != MARBLER_OK) return tried;                                                     \
    } while (0)

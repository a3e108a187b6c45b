/* Formats messages into a marbler_error. Both functions do nothing if the error is NULL. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(marbler_error *error, const char *format, ...) {
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_prefix(marbler_error *error, const char *format, ...) {
    if (!error) return;
    const marbler_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    const size_t used = strlen(error->message), room = sizeof error->message - used;
    snprintf(error->message + used, room, "%.*s", (int)room - 1, cause.message);
}

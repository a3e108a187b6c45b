/* Collects warnings, without repeats. */
#include "base/warnings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void warnings_add(Warnings *warnings, const char *format, ...) {
    if (warnings->count == MAX_WARNINGS) return;
    va_list arguments;
    va_start(arguments, format);
    char *message = warnings->messages[warnings->count];
    vsnprintf(message, MAX_WARNING, format, arguments);
    va_end(arguments);
    for (int i = 0; i < warnings->count; i++) {
        if (strcmp(warnings->messages[i], message) == 0) return;
    }
    warnings->count++;
}

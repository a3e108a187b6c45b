#include "client/failure.h"

#include <stdarg.h>
#include <stdio.h>

void explain(marbler_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

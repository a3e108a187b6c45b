/* Reads a whole file into memory. */
#pragma once

#include <marbler/marbler.h>

typedef struct {
    char *bytes; /* with a NUL after them */
    size_t size;
} FileBytes;

/* Refuses a file of more than `most_mib`, or one that is not a regular file. Errors name the file.
 * Free the bytes even after a failure. */
marbler_status file_read(FileBytes *file, const char *path, int most_mib, marbler_error *error);

/* A stream that writes to memory. */
#pragma once

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    FILE *stream;
    char *bytes; /* and a NUL after them */
    size_t size;
} MemoryFile;

static inline marbler_status memory_file_open(MemoryFile *file, marbler_error *error) {
    *file = (MemoryFile){0};
    file->stream = open_memstream(&file->bytes, &file->size);
    return file->stream ? MARBLER_OK : NO_MEMORY(error);
}

/* Hands over what was written, to free(), or NULL after a failure. */
static inline marbler_status memory_file_close(MemoryFile *file, char **bytes,
                                               marbler_error *error) {
    const bool was_written = !ferror(file->stream);
    *bytes = fclose(file->stream) == 0 && was_written ? file->bytes : NULL;
    if (*bytes) return MARBLER_OK;
    free(file->bytes);
    return NO_MEMORY(error);
}

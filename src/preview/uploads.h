/* Images that pages have sent. They live in memory, and a request names one as "upload:ID:NAME". */
#pragma once

#include "preview/limits.h"

#include <marbler/marbler.h>
#include <stdint.h>

typedef struct {
    uint64_t id, last_use; /* an id of 0 is an empty place */
    int file;
    char path[32]; /* by which the library can open it */
} Upload;

/* It starts as {0}. */
typedef struct {
    Upload items[MAX_UPLOADS];
    uint64_t clock;
} Uploads;

/* Takes the file over, and returns its id. */
uint64_t uploads_add(Uploads *uploads, int file);
void uploads_free(Uploads *uploads);

/* The NAME of such a value, or NULL if it is some other value. */
const char *upload_name(const char *value);

/* NULL if it has been forgotten. */
const char *upload_path(Uploads *uploads, const char *value);

/* Files that pages have sent. They live in memory, and a request names one as "upload:ID:NAME". */
#pragma once

#include "base/error.h"
#include "preview/limits.h"

#include <marbler/marbler.h>
#include <stdint.h>

/* How any process can open a file of ours, given our process id and the descriptor. */
#define PATH_OF_DESCRIPTOR "/proc/%d/fd/%d"

typedef struct {
    uint64_t id, last_use; /* an id of 0 is an empty place */
    int file, holders;
    char path[40]; /* by which the library can open it */
} Upload;

/* It starts as {0}. */
typedef struct {
    Upload items[MAX_UPLOADS];
    uint64_t clock;
} Uploads;

/* Takes the file over and returns its id, or 0 if every place is held. */
uint64_t uploads_add(Uploads *uploads, int file);
void uploads_free(Uploads *uploads);

/* The NAME of such a value, or NULL if it is some other value. */
const char *upload_name(const char *value);

/* The path of the upload that a value names, or NULL if it has been dropped. This sets the upload's
 * bit in `held`, and it is kept until uploads_let_go() is given that bit. */
const char *upload_hold(Uploads *uploads, const char *value, unsigned *held);
void uploads_let_go(Uploads *uploads, unsigned held);

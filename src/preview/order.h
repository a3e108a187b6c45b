/* A request that needs the studio, and its answer. */
#pragma once

#include "preview/query.h"

typedef enum { WANTS_PICTURE, WANTS_YAML, WANTS_STATE, WANTS_REVISION, WANTS_UPLOAD } Want;

typedef struct {
    Want want;
    Query query;
    int upload; /* a file, until the studio takes it and leaves -1 */

    marbler_status status;
    marbler_error error;
    char *body; /* to free() */
    size_t size;
    double milliseconds;
} Order;

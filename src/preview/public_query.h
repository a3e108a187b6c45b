/* What the address of a public picture, such as /alice.png?size=64, asks for. */
#pragma once

#include "preview/query.h"

enum { MAX_ALLOWED_KEYS = 64 };

/* The keys that a public request may set, besides its size. It starts as {0}, and borrows them. */
typedef struct {
    const char *names[MAX_ALLOWED_KEYS];
    int count;
} AllowedKeys;

/* Allows a scene key, "frame" or "lossy". */
marbler_status allow_key(AllowedKeys *allowed, const char *name, marbler_error *error);
bool is_allowed(const AllowedKeys *allowed, const char *name);

/* Whether a request's path is a single name, judged before its percent signs are decoded. After
 * that, "%2F" would look like a folder, and "%00" like the end. A query may follow the path. */
bool is_one_name(const char *raw_path);

/* The ending of a picture's decoded path, with its dot, or NULL if it is not a picture's. The seed
 * lies between the first slash and that ending. */
const char *picture_ending(const char *path);

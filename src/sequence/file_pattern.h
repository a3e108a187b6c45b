/* A name such as "frames/marble-####.png", where %04d and $F4 mean the same as ####. */
#pragma once

#include "base/path.h"

#include <stdbool.h>

/* Only the last number's place in the file's own name counts. */
typedef struct {
    const char *text; /* borrowed */
    int start, end;   /* of that place */
    int digits;       /* the least that a number has there; 0 if there is no place */
} FilePattern;

FilePattern file_pattern_of(const char *text);
Path file_pattern_fill(const FilePattern *pattern, int frame);

/* Whether a name in the pattern's folder is that of a frame, and of which. */
bool file_pattern_match(const FilePattern *pattern, const char *name, int *frame);

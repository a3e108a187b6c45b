/* An output name such as "frames/marble-####.png". */
#pragma once

#include <limits.h>
#include <marbler/marbler.h>

typedef struct {
    const char *text;  /* borrowed */
    int start, digits; /* of the last run of # in the file's name; no digits if there is none */
} FilePattern;

marbler_status file_pattern_parse(FilePattern *pattern, const char *text, marbler_error *error);
void file_pattern_fill(const FilePattern *pattern, int frame, char path[PATH_MAX]);

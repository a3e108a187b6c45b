#pragma once

#include <marbler/marbler.h>

enum { MAX_FRAME = 99999999 };

/* Both ends are included. */
typedef struct {
    int first, last;
} FrameRange;

/* Reads "N" or "A-B". */
marbler_status frame_range_parse(FrameRange *range, const char *text, marbler_error *error);

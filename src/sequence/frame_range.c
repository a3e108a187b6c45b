#include "sequence/frame_range.h"

#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>

/* Returns what follows the number and any spaces, or NULL. */
static const char *read_frame(const char *text, int *frame) {
    text = text_skip_spaces(text);
    if (*text < '0' || *text > '9') return NULL;
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    if (number > MAX_FRAME) return NULL;
    *frame = (int)number;
    return text_skip_spaces(end);
}

marbler_status frame_range_parse(FrameRange *range, const char *text, marbler_error *error) {
    const char *rest = read_frame(text, &range->first);
    if (rest) range->last = range->first;
    if (rest && *rest == '-') rest = read_frame(rest + 1, &range->last);
    if (!rest || *rest) {
        return BAD_INPUT(error, "frames: expected N or A-B, from 0 to %d, got '%.100s'", MAX_FRAME,
                         text);
    }
    if (range->last < range->first) {
        return BAD_INPUT(error, "frames: %d-%d runs backwards", range->first, range->last);
    }
    return MARBLER_OK;
}

/* Reads lists of frames such as "3, 10-20, 30-90x5", and shares them among shards. */
#include "base/error.h"
#include "base/text.h"
#include "sequence/frames.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FRAME = 99999999, MAX_FRAMES = 1000000 };

#define EN_DASH "\xe2\x80\x93"

typedef struct {
    int first, last, step;
} Range;

/* Returns what follows the number and any spaces, or NULL. */
static const char *read_number(const char *text, int *number) {
    text = text_skip_spaces(text);
    if (*text < '0' || *text > '9') return NULL;
    char *end = NULL;
    const long value = strtol(text, &end, 10);
    if (value > MAX_FRAME) return NULL;
    *number = (int)value;
    return text_skip_spaces(end);
}

static const char *read_range(const char *text, Range *range) {
    text = read_number(text, &range->first);
    *range = (Range){range->first, range->first, 1};
    if (!text) return NULL;
    const char *last = *text == '-' ? text + 1 : text_after(text, *text == '.' ? ".." : EN_DASH);
    if (!last) return text;
    text = read_number(last, &range->last);
    return text && *text && strchr("xX:", *text) ? read_number(text + 1, &range->step) : text;
}

static marbler_status add_range(FrameList *list, Range range, marbler_error *error) {
    if (range.last < range.first)
        return BAD_INPUT(error, "frames: %d-%d runs backwards", range.first, range.last);
    if (range.step == 0) return BAD_INPUT(error, "frames: a step is at least 1");
    const int count = list->count + (range.last - range.first) / range.step + 1;
    if (count > MAX_FRAMES) return BAD_INPUT(error, "frames: a run has at most a million");
    int *numbers = realloc(list->numbers, (size_t)count * sizeof *numbers);
    if (!numbers) return NO_MEMORY(error);
    list->numbers = numbers;
    for (int frame = range.first; frame <= range.last; frame += range.step)
        numbers[list->count++] = frame;
    return MARBLER_OK;
}

static int by_number(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

marbler_status frame_list_parse(FrameList *list, const char *text, marbler_error *error) {
    *list = (FrameList){0};
    for (const char *rest = text;; rest++) {
        Range range = {0};
        rest = read_range(rest, &range);
        if (!rest || (*rest && *rest != ',')) {
            return BAD_INPUT(
                error,
                "frames: expected N, A-B or A-BxSTEP between commas, from 0 to %d, got '%.100s'",
                MAX_FRAME, text);
        }
        TRY(add_range(list, range, error));
        if (!*rest) break;
    }
    qsort(list->numbers, (size_t)list->count, sizeof(int), by_number);
    int kept = 1;
    for (int i = 1; i < list->count; i++) {
        if (list->numbers[i] != list->numbers[kept - 1]) list->numbers[kept++] = list->numbers[i];
    }
    list->count = kept;
    return MARBLER_OK;
}

void frame_list_keep_shard(FrameList *list, int shard, int shards) {
    int kept = 0;
    for (int i = shard; i < list->count; i += shards) list->numbers[kept++] = list->numbers[i];
    list->count = kept;
}

bool frame_list_has(const FrameList *list, int frame) {
    return bsearch(&frame, list->numbers, (size_t)list->count, sizeof frame, by_number);
}

/* A gap is where a block's timestamp is later than the samples and gaps before it add up to. */
#include "scene/sound/gaps.h"

#include "scene/sound/layout.h"
#include "scene/sound/sound.h"

#include <stdlib.h>

/* Timestamps are rounded and a recorder's clock jitters, so less than 30 ms is no gap. */
enum { SHORTEST_GAP = SOUND_RATE * 30 / 1000 };

/* Any later time is as far past the limit as it needs to be, and sums of this cannot overflow. */
enum { LATEST_SAMPLE = 2 * MAX_SOUND_SECONDS * SOUND_RATE };

static void add_gap(GapFinder *finder, long length) {
    if (finder->count == finder->room) {
        const size_t room = 2 * finder->room + 8;
        Gap *larger = realloc(finder->gaps, room * sizeof *larger);
        finder->is_out_of_memory |= !larger;
        if (!larger) return;
        finder->gaps = larger;
        finder->room = room;
    }
    finder->gaps[finder->count++] = (Gap){finder->samples, length};
    finder->silence += length;
}

static void read_line(GapFinder *finder) {
    enum { STREAM, DECODING_TIME, PLAYING_TIME, DURATION, FIELD_COUNT };
    long fields[FIELD_COUNT];
    char *at = finder->line;
    for (int i = 0; i < FIELD_COUNT; i++) {
        const long number = strtol(at, &at, 10);
        if (*at++ != ',') return; /* as in the comments that open the listing */
        fields[i] = number < 0 ? 0 : number < LATEST_SAMPLE ? number : LATEST_SAMPLE;
    }
    /* A jump is a gap of exactly its length. Jumps too small to trust count once they add up. */
    const long jump = fields[PLAYING_TIME] - finder->next_time,
               late = fields[PLAYING_TIME] - (finder->samples + finder->silence);
    if (late >= SHORTEST_GAP) add_gap(finder, jump >= SHORTEST_GAP ? jump : late);
    finder->next_time = fields[PLAYING_TIME] + fields[DURATION];
    finder->samples += fields[DURATION];
}

void gap_finder_read(GapFinder *finder, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n') {
            finder->line[finder->line_length] = '\0';
            finder->line_length = 0;
            read_line(finder);
        } else if (finder->line_length < sizeof finder->line - 1) {
            finder->line[finder->line_length++] = bytes[i];
        }
    }
}

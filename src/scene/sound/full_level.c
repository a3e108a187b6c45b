/* Rejects outliers among a sound's peaks. The few highest peaks are set aside for as long as they
 * are brief, and those that stand far above all that remains are knocks. A beat is brief too, but
 * comes so often that more beats remain. So a sound with no knock gets its plain peak. */
#include "scene/sound/full_level.h"

#include "base/maths.h"

#include <stdbool.h>
#include <stddef.h>

/* In levels, which are hundredths of a second. */
enum {
    LONGEST_KNOCK = 12, /* the time above half its peak, which is less than a syllable's */
    BEFORE_KNOCK = 10,  /* With AFTER_KNOCK, what is set aside round a peak. */
    AFTER_KNOCK = 30,
};

/* A sound may have three knocks, and one more in every ten seconds. */
enum { FEWEST_KNOCKS = 3, LEVELS_A_KNOCK = 10 * LEVELS_A_SECOND, MOST_KNOCKS = 100 };

/* A knock is at least this many times as loud as the rest. */
#define KNOCK_RATIO 2

/* A steady sound below this, which is -34 dB, is taken for the noise of the room. */
#define LOUDEST_NOISE 0.02

/* The index of the highest level that is not near any of the given peaks, or -1 if all are. */
static int next_peak(const float *levels, int count, const int *peaks, int peak_count) {
    int highest = -1;
    for (int i = 0; i < count; i++) {
        if (highest >= 0 && levels[i] <= levels[highest]) continue;
        bool is_set_aside = false;
        for (int k = 0; k < peak_count; k++)
            is_set_aside |= i >= peaks[k] - BEFORE_KNOCK && i <= peaks[k] + AFTER_KNOCK;
        if (!is_set_aside) highest = i;
    }
    return highest;
}

static bool is_brief(const float *levels, int count, int peak) {
    int loud = 0;
    for (int i = max_int(peak - AFTER_KNOCK, 0); i < min_int(peak + AFTER_KNOCK, count); i++)
        loud += levels[i] > levels[peak] / 2;
    return loud <= LONGEST_KNOCK;
}

/* Whether a level is only that of the noise behind a sound, as when a clap is all that there is.
 * Quiet speech differs from noise by its pauses: a tenth of it is under a third of its peak. */
static bool is_noise(const float *levels, int count, double level) {
    int pauses = 0;
    for (int i = 0; i < count; i++) pauses += levels[i] < level / 3;
    return level < LEAST_FULL_LEVEL || (level < LOUDEST_NOISE && pauses < count / 10);
}

double full_level(const float *levels, int count) {
    if (count == 0) return 0;
    const int most_knocks = min_int(FEWEST_KNOCKS + count / LEVELS_A_KNOCK, MOST_KNOCKS);
    int peaks[MOST_KNOCKS + 1] = {next_peak(levels, count, NULL, 0)}, last = 0;
    while (last < most_knocks && is_brief(levels, count, peaks[last])) {
        const int next = next_peak(levels, count, peaks, last + 1);
        if (next < 0 || is_noise(levels, count, levels[next])) break;
        peaks[++last] = next;
    }
    int first_kept = 0;
    while (levels[peaks[first_kept]] > KNOCK_RATIO * levels[peaks[last]]) first_kept++;
    return levels[peaks[first_kept]];
}

/* Rejects outliers among a sound's peaks. The few highest peaks are set aside for as long as they
 * are brief, and those that stand far above all that remains are knocks. A beat is brief too, but
 * comes so often that more beats remain. So a sound with no knock gets its plain peak. */
#include "scene/sound/full_level.h"

#include "base/maths.h"

#include <stdbool.h>

/* In levels, which are hundredths of a second. */
enum {
    LONGEST_KNOCK = 18, /* the time above half its peak */
    BEFORE_KNOCK = 10,  /* With AFTER_KNOCK, what is set aside round a peak. */
    AFTER_KNOCK = 30,
    SHORTEST_REST = 30, /* of sound besides the knocks */
};

/* A sound may have three knocks, and one more in every ten seconds. */
enum { FEWEST_KNOCKS = 3, LEVELS_A_KNOCK = 10 * LEVELS_A_SECOND, MOST_KNOCKS = 100 };

/* A knock is at least this many times as loud as the rest. */
#define KNOCK_RATIO 2

/* A steady sound below this, which is -34 dB, is taken for the noise of the room. */
#define LOUDEST_NOISE 0.02

typedef struct {
    int at[MOST_KNOCKS + 1]; /* indexes of levels, highest first */
    int count;
} Peaks;

static bool is_set_aside(const Peaks *peaks, int index) {
    for (int i = 0; i < peaks->count; i++) {
        if (index >= peaks->at[i] - BEFORE_KNOCK && index <= peaks->at[i] + AFTER_KNOCK)
            return true;
    }
    return false;
}

/* The index of the highest level that is not set aside, or -1 if all are. */
static int next_peak(const float *levels, int count, const Peaks *peaks) {
    int highest = -1;
    for (int i = 0; i < count; i++) {
        if ((highest < 0 || levels[i] > levels[highest]) && !is_set_aside(peaks, i)) highest = i;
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

/* Whether what remains, with its peak at `level`, lasts long enough to be the sound itself. In a
 * short word such as "stop", the vowel is as brief as a knock, but only a consonant remains. */
static bool is_lasting(const float *levels, int count, const Peaks *peaks, double level) {
    int heard = 0;
    for (int i = 0; i < count && heard < SHORTEST_REST; i++)
        heard += levels[i] > level / 3 && !is_set_aside(peaks, i);
    return heard == SHORTEST_REST;
}

double full_level(const float *levels, int count) {
    if (count == 0) return 0;
    const int most_knocks = min_int(FEWEST_KNOCKS + count / LEVELS_A_KNOCK, MOST_KNOCKS);
    Peaks peaks = {0};
    int peak = next_peak(levels, count, &peaks);
    int rest = peak; /* the lowest peak so far that is of the sound itself */
    while (true) {
        peaks.at[peaks.count++] = peak;
        if (peaks.count > most_knocks || !is_brief(levels, count, peak)) break;
        peak = next_peak(levels, count, &peaks);
        if (peak < 0 || is_noise(levels, count, levels[peak])) break;
        if (is_lasting(levels, count, &peaks, levels[peak])) rest = peak;
    }
    const int *kept = peaks.at;
    while (levels[*kept] > KNOCK_RATIO * levels[rest]) kept++;
    return levels[*kept];
}

/* Tells from a column's name whether it holds times, and in what unit. */
#include "scene/tables/csv.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define BETWEEN_WORDS " _/([])"

static const struct {
    const char *names; /* each with a space after it */
    double a_second;   /* 0 for frames */
} UNITS[] = {
    {"s sec secs second seconds t time ", 1},
    {"ms msec msecs millis millisecond milliseconds ", 1e3},
    {"us \xc2\xb5s \xce\xbcs usec micros microsecond microseconds ", 1e6},
    {"min mins minute minutes ", 1 / 60.0},
    {"frame frames ", 0},
};

const double *time_unit_called(const char *word, size_t length) {
    char wanted[MAX_NAME];
    snprintf(wanted, sizeof wanted, "%.*s ", (int)length, word);
    for (size_t i = 0; i < LENGTH_OF(UNITS); i++) {
        for (const char *name = UNITS[i].names; *name; name = strchr(name, ' ') + 1) {
            if (text_after(name, wanted)) return &UNITS[i].a_second;
        }
    }
    return NULL;
}

static bool starts_with_word(const char *name, const char *word) {
    const char *rest = text_after(name, word);
    return rest && strchr(BETWEEN_WORDS, *rest);
}

static bool starts_with_any(const char *name, const char *const *words) {
    while (*words && !starts_with_word(name, *words)) words++;
    return *words;
}

/* As in "Elapsed (s)" or "Position [ms]", but not "Speed (m/s)". */
static bool has_unit_of_time(const char *name) {
    const char *open = strpbrk(name, "([");
    const double *unit =
        open && open[1] != 't' ? time_unit_called(open + 1, strcspn(open + 1, ")]")) : NULL;
    return unit && *unit > 0;
}

TimeKind time_kind_of(const char *name) {
    static const char *const WORDS[] = {"t",     "sec",    "seconds", "elapsed", "zeit",
                                        "temps", "tiempo", "tijd",    NULL};
    if (text_after(name, "time") || starts_with_any(name, WORDS)) return TIMES;
    if (starts_with_word(name, "frame")) return FRAME_NUMBERS;
    return has_unit_of_time(name) ? SPANS_OF_TIME : NOT_TIMES;
}

bool is_row_counter(const char *name) {
    static const char *const WORDS[] = {"index", "idx", "id", "i",        "n", "no",
                                        "nr",    "row", "#",  "unnamed:", NULL};
    return !*name || starts_with_any(name, WORDS);
}

double time_stated_rate(const char *text, size_t length) {
    static const char *const PHRASES[] = {"sample rate",   "sample_rate",   "samplerate",
                                          "sampling rate", "sampling_rate", "sampling frequency",
                                          "frame rate",    "framerate",     "fps"};
    char notes[MAX_TEXT];
    snprintf(notes, sizeof notes, "%.*s", (int)length, text);
    for (size_t i = 0; i < LENGTH_OF(PHRASES); i++) {
        const char *at = strcasestr(notes, PHRASES[i]);
        if (!at) continue;
        double rate = 0;
        at += strlen(PHRASES[i]);
        if (text_after(at, " (hz)")) at += strlen(" (hz)");
        at = text_read_number(at + strspn(at, " :=,;\t\""), &rate);
        if (!at || rate <= 0 || (*at == ',' && at[1] >= '0' && at[1] <= '9')) return -1;
        return text_after(text_skip_spaces(at), "khz") ? 1000 * rate : rate;
    }
    return *notes == '#' && strcasestr(notes, " hz") ? -1 : 0;
}

/* The unit is the last word. In "timeMs", that starts after "time". */
marbler_status time_units_a_second(double *units, const char *name, double fps,
                                   marbler_error *error) {
    const char *word = text_after(name, "time") ? name + strlen("time") : name;
    for (const char *at = word; *at; at++) {
        if (strchr(BETWEEN_WORDS, *at) && !strchr(BETWEEN_WORDS, at[1])) word = at + 1;
    }
    const double *unit = time_unit_called(word, strcspn(word, BETWEEN_WORDS));
    const bool is_frames = unit ? *unit == 0 : time_kind_of(name) == FRAME_NUMBERS;
    if (!unit && !is_frames && !strchr(name, ':') &&
        (strpbrk(name, "([") || (time_kind_of(name) == TIMES && strlen(word) <= 2 && *word)))
        return BAD_INPUT(error, "the unit of the column '%.100s' is not s, ms, us, min or frames",
                         name);
    *units = is_frames ? fps : unit ? *unit : 1;
    return MARBLER_OK;
}

/* Statistics and labels for a benchmark's cases. A timing is the median of its repeats, and its
 * spread comes from their median absolute deviation. */
#include "results.h"

#include "client/escape.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const VERDICT_NAMES[] = {"not in the baseline", "same", "faster", "slower"};

void label_case(Result *result, const char *scene, const char *quality, const char *isa) {
    set_label(result->labels[AXIS_SCENE], scene);
    snprintf(result->labels[AXIS_SIZE], MAX_LABEL, "%dx%d", result->width, result->height);
    set_label(result->labels[AXIS_QUALITY], quality);
    set_label(result->labels[AXIS_ISA], isa);
    snprintf(result->labels[AXIS_THREADS], MAX_LABEL, "%d", result->threads);
    snprintf(result->labels[AXIS_ITERATIONS], MAX_LABEL, "%d", result->iterations);
}

static int by_value(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double sort_for_median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, by_value);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

Timing timing_of(const double *repeats_ms, int count) {
    double values[MAX_REPEATS];
    memcpy(values, repeats_ms, (size_t)count * sizeof *values);
    const double median = sort_for_median(values, count);
    Timing timing = {.median = median, .least = values[0], .most = values[count - 1]};
    for (int i = 0; i < count; i++) values[i] = fabs(values[i] - median);
    timing.spread = 1.4826 * sort_for_median(values, count); /* the ratio for a normal curve */
    return timing;
}

bool axis_varies(const Results *results, Axis axis) {
    for (int i = 1; i < results->count; i++) {
        if (strcmp(results->cases[i].labels[axis], results->cases[0].labels[axis]) != 0)
            return true;
    }
    return false;
}

bool agree_before(const Result *a, const Result *b, Axis end) {
    for (Axis axis = 0; axis < end; axis++) {
        if (strcmp(a->labels[axis], b->labels[axis]) != 0) return false;
    }
    return true;
}

const Result *series_end(const Results *results, const Result *first) {
    const Result *end = first;
    while (end < results->cases + results->count && agree_before(first, end, AXIS_ITERATIONS))
        end++;
    return end;
}

void describe_case(char text[MAX_LABEL], const Results *results, const Result *result, Axis end) {
    static const char *const UNITS[AXIS_COUNT] = {"", "", "", "", " thr", " steps"};
    *text = '\0';
    for (Axis axis = 0; axis < end; axis++) {
        if (!axis_varies(results, axis)) continue;
        char longer[3 * MAX_LABEL];
        snprintf(longer, sizeof longer, "%s%s%s%s", text, *text ? ", " : "", result->labels[axis],
                 UNITS[axis]);
        set_label(text, longer);
    }
}

void set_label(char *shown, const char *typed) {
    const char *end = shown + MAX_LABEL - 1;
    while (*typed) {
        const size_t size = shown_size(typed), taken = size ? size : 1;
        if (shown + taken > end) break;
        shown = mempcpy(shown, size ? typed : "?", taken);
        typed += taken;
    }
    *shown = '\0';
}

/* What a benchmark found. */
#pragma once

#include "request.h"

enum { MAX_LABEL = 256, MAX_STAGES = 32 };

/* Milliseconds a frame, over the repeats. */
typedef struct {
    double median, least, most;
    double spread; /* an estimate of the standard deviation that an outlier does not move */
} Timing;

typedef enum { VERDICT_NONE, VERDICT_SAME, VERDICT_FASTER, VERDICT_SLOWER } Verdict;

extern const char *const VERDICT_NAMES[];

/* Plain data, so that it can cross between processes. A figure that was not measured is NaN. */
typedef struct {
    char labels[AXIS_COUNT][MAX_LABEL];
    int width, height, threads, iterations;
    int spokes, rings, angles, slices;
    double setup_ms, peak_mib;
    Timing frame;
    double cpu_ms; /* CPU time for one frame, summed over all threads */
    double repeats_ms[MAX_REPEATS];
    double stages_ms[MAX_STAGES]; /* they add up to the median */
    double psnr;                  /* over the marble alone */
    double frame_psnr;            /* as `marbler diff` gives it for the same two frames */
    bool is_fewest;   /* of the cases that differ only in their steps and reach the target */
    int fewest_steps; /* that reach the target PSNR in this case's series; 0 if none do */

    Verdict verdict;
    double baseline_ms, baseline_psnr, baseline_mib;
} Result;

typedef struct {
    char cpu[MAX_LABEL];
    int repeats;
    bool has_errors;
    double target_psnr;
    int reference_steps;
    bool has_baseline;
    char baseline_cpu[MAX_LABEL];
    /* For an axis on which the baseline differs from this run throughout, the baseline's label.
     * Otherwise empty. */
    char baseline_labels[AXIS_COUNT][MAX_LABEL];
    int count;
    Result *cases;
} Results;

/* Fills in the labels, once the numbers are there. */
void label_case(Result *result, const char *scene, const char *quality, const char *isa);

Timing timing_of(const double *repeats_ms, int count);

static inline double frames_a_second(const Result *result) { return 1000 / result->frame.median; }

static inline double megapixels_a_second(const Result *result) {
    return frames_a_second(result) * result->width * result->height / 1e6;
}

bool axis_varies(const Results *results, Axis axis);

/* Whether two cases agree on every axis before `end`. */
bool agree_before(const Result *a, const Result *b, Axis end);

/* A series is a run of cases that differ only in their steps. */
const Result *series_end(const Results *results, const Result *first);

/* The labels that tell a case from the others, on the axes before `end`. It may be empty. */
void describe_case(char text[MAX_LABEL], const Results *results, const Result *result, Axis end);

/* Copies a user's text into MAX_LABEL bytes. Control characters and broken UTF-8 become '?'. */
void set_label(char *shown, const char *typed);

/* Compares a benchmark with an earlier one, and judges which changes are more than noise. */
#include "reports.h"

#include <math.h>
#include <string.h>

/* Two runs differ by more than the repeats within one do, so a change of less than this share never
 * counts as faster or slower. */
#define LEAST_CHANGE 0.05

/* Noise stretches times by a factor, so changes are judged as ratios. */
static Verdict judge(Timing now, Timing before) {
    const double change = log(now.median / before.median);
    const double noise =
        fmax(3 * hypot(now.spread / now.median, before.spread / before.median), LEAST_CHANGE);
    if (change > noise && now.least > before.most) return VERDICT_SLOWER;
    if (-change > noise && now.most < before.least) return VERDICT_FASTER;
    return VERDICT_SAME;
}

static const Result *find_partner(const Result *result, const Results *baseline,
                                  const bool *swept) {
    for (const Result *old = baseline->cases; old < baseline->cases + baseline->count; old++) {
        bool agrees = true;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            agrees &= !swept[axis] || strcmp(result->labels[axis], old->labels[axis]) == 0;
        }
        if (agrees) return old;
    }
    return NULL;
}

void compare_with_baseline(Results *results, const Results *baseline) {
    results->has_baseline = true;
    set_label(results->baseline_cpu, baseline->cpu);
    bool swept[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        swept[axis] = axis_varies(results, axis) || axis_varies(baseline, axis);
        if (swept[axis] || baseline->count == 0) continue;
        const char *before = baseline->cases->labels[axis];
        if (strcmp(before, results->cases->labels[axis]) != 0)
            set_label(results->baseline_labels[axis], before);
    }
    for (Result *result = results->cases; result < results->cases + results->count; result++) {
        const Result *old = find_partner(result, baseline, swept);
        if (!old) continue;
        result->verdict = judge(result->frame, old->frame);
        result->baseline_ms = old->frame.median;
        result->baseline_psnr = old->psnr;
        result->baseline_mib = old->peak_mib;
    }
}

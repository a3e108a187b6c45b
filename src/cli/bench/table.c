/* A benchmark's results as a table for people. What all cases share is said once above it, and what
 * differs names the rows. */
#include "reports.h"

#include <math.h>
#include <string.h>

/* Changes that are too small to mention. */
#define SAME_PSNR 0.05
#define SAME_MEMORY 0.1

/* UTF-8's continuation bytes take no column. */
static int columns_of(const char *text) {
    int count = 0;
    for (; *text; text++) count += (*text & 0xc0) != 0x80;
    return count;
}

static int name_columns(const Results *results) {
    int widest = 0;
    for (int i = 0; i < results->count; i++) {
        char name[MAX_LABEL];
        describe_case(name, results, &results->cases[i], AXIS_COUNT);
        if (columns_of(name) > widest) widest = columns_of(name);
    }
    return widest;
}

/* Starts a case's row, or a heading if there is no case. */
static void start_row(FILE *file, const Results *results, const Result *result, int width) {
    char name[MAX_LABEL] = "";
    if (result) describe_case(name, results, result, AXIS_COUNT);
    fprintf(file, "%s%*s", name, width - columns_of(name), "");
}

static void write_heading(FILE *file, const Results *results) {
    fprintf(file, "marbler %s on %s\n", marbler_version(), results->cpu);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (!axis_varies(results, axis))
            fprintf(file, "%s %s, ", AXIS_NAMES[axis], results->cases->labels[axis]);
    }
    fprintf(file, "median of %d\n\n", results->repeats);
}

static void write_times(FILE *file, const Results *results, int width) {
    start_row(file, results, NULL, width);
    fprintf(file, "  ms/frame  spread    CPU ms  frames/s   Mpx/s  set-up ms  peak MiB%s\n",
            results->has_errors ? "  marble dB  frame dB" : "");
    for (const Result *result = results->cases; result < results->cases + results->count;
         result++) {
        start_row(file, results, result, width);
        fprintf(file, "%10.2f %6.1f%% %9.2f %9.1f %7.1f %10.0f %9.1f", result->frame.median,
                100 * result->frame.spread / result->frame.median, result->cpu_ms,
                frames_a_second(result), megapixels_a_second(result), result->setup_ms,
                result->peak_mib);
        if (results->has_errors) fprintf(file, " %10.1f %9.1f", result->psnr, result->frame_psnr);
        fputc('\n', file);
    }
}

static void write_stages(FILE *file, const Results *results, int width) {
    fputs("\nMilliseconds of a frame by stage, and the grid as spokes x rings x angles x slices\n",
          file);
    start_row(file, results, NULL, width);
    for (size_t i = 0; marbler_stage_name(i); i++) fprintf(file, " %8s", marbler_stage_name(i));
    fputs("  grid\n", file);
    for (const Result *result = results->cases; result < results->cases + results->count;
         result++) {
        start_row(file, results, result, width);
        for (size_t i = 0; marbler_stage_name(i); i++)
            fprintf(file, " %8.2f", result->stages_ms[i]);
        if (result->spokes == 0) {
            fputs("  direct\n", file);
        } else {
            fprintf(file, "  %dx%dx%dx%d\n", result->spokes, result->rings, result->angles,
                    result->slices);
        }
    }
}

static void write_fewest(FILE *file, const Results *results) {
    fprintf(file,
            "\nPSNR is against %d exact steps: over the marble alone, which the target is "
            "for,\nand over the whole frame, as 'marbler diff' gives it.\n",
            results->reference_steps);
    const Result *first = results->cases, *end = results->cases + results->count;
    while (first < end) {
        char name[MAX_LABEL];
        describe_case(name, results, first, AXIS_ITERATIONS);
        fprintf(file, "Fewest steps that reach %g dB%s%s: ", results->target_psnr,
                *name ? " for " : "", name);
        fprintf(file, first->fewest_steps ? "%d\n" : "no count does\n", first->fewest_steps);
        first = series_end(results, first);
    }
}

static void write_change(FILE *file, const Result *result) {
    fprintf(file, "%10.2f -> %.2f ms (%+.1f%%): %s", result->baseline_ms, result->frame.median,
            100 * (result->frame.median / result->baseline_ms - 1),
            result->verdict == VERDICT_SAME ? "within noise" : VERDICT_NAMES[result->verdict]);
    if (fabs(result->psnr - result->baseline_psnr) > SAME_PSNR)
        fprintf(file, "; PSNR %.1f -> %.1f dB", result->baseline_psnr, result->psnr);
    if (fabs(result->peak_mib - result->baseline_mib) > SAME_MEMORY * result->baseline_mib)
        fprintf(file, "; peak %.1f -> %.1f MiB", result->baseline_mib, result->peak_mib);
}

static void write_changes(FILE *file, const Results *results, int width) {
    fputs("\nSince the baseline", file);
    if (strcmp(results->baseline_cpu, results->cpu) != 0)
        fprintf(file, ", which ran on another CPU (%s)", results->baseline_cpu);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (*results->baseline_labels[axis])
            fprintf(file, "\n  Its %s differed: %s, not %s", AXIS_NAMES[axis],
                    results->baseline_labels[axis], results->cases->labels[axis]);
    }
    fputc('\n', file);
    for (const Result *result = results->cases; result < results->cases + results->count;
         result++) {
        start_row(file, results, result, width);
        if (result->verdict == VERDICT_NONE) {
            fprintf(file, "  %s", VERDICT_NAMES[VERDICT_NONE]);
        } else {
            write_change(file, result);
        }
        fputc('\n', file);
    }
}

void write_table(FILE *file, const Results *results) {
    const int width = name_columns(results);
    write_heading(file, results);
    write_times(file, results, width);
    write_stages(file, results, width);
    if (results->has_errors) write_fewest(file, results);
    if (results->has_baseline) write_changes(file, results, width);
}

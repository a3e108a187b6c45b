/* A benchmark's results as CSV, with a row for each case. */
#include "reports.h"

#include "client/escape.h"

#include <math.h>

static void put_number(FILE *file, double number) {
    fputc(',', file);
    if (isfinite(number)) fprintf(file, "%.6g", number);
}

static void put_case(FILE *file, const Results *results, const Result *result) {
    const bool has_partner = result->verdict != VERDICT_NONE;
    put_csv(file, result->labels[AXIS_SCENE]);
    fputc(',', file);
    put_csv(file, results->cpu);
    fprintf(file, ",%d,%d,%s,%s,%d,%d", result->width, result->height, result->labels[AXIS_QUALITY],
            result->labels[AXIS_ISA], result->threads, result->iterations);
    const double figures[] = {result->setup_ms,
                              result->frame.median,
                              result->frame.spread,
                              result->frame.least,
                              result->frame.most,
                              frames_a_second(result),
                              megapixels_a_second(result),
                              result->peak_mib,
                              result->psnr,
                              has_partner ? result->baseline_ms : NAN};
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) put_number(file, figures[i]);
    fprintf(file, ",%s,%d", has_partner ? VERDICT_NAMES[result->verdict] : "", result->is_fewest);
    for (size_t i = 0; marbler_stage_name(i); i++) put_number(file, result->stages_ms[i]);
    put_number(file, result->frame_psnr);
    put_number(file, result->cpu_ms);
    put_number(file, result->fewest_steps ? (double)result->fewest_steps : NAN);
    fputc('\n', file);
}

void write_csv(FILE *file, const Results *results) {
    fputs(
        "scene,cpu,width,height,quality,isa,threads,iterations,setup_ms,median_ms,spread_ms,min_ms,"
        "max_ms,fps,megapixels_per_s,peak_mib,psnr_db,baseline_ms,verdict,fewest_for_target",
        file);
    for (size_t i = 0; marbler_stage_name(i); i++) fprintf(file, ",%s_ms", marbler_stage_name(i));
    fputs(",frame_psnr_db,cpu_ms,fewest_iterations\n", file);
    for (int i = 0; i < results->count; i++) put_case(file, results, &results->cases[i]);
}

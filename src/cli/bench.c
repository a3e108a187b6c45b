/* `marbler bench`: checks the request, measures each case, and writes the reports. A case is one
 * combination of the scenes, sizes and other values that were listed. */
#include "base/guard.h"
#include "bench/measure.h"
#include "bench/reports.h"
#include "commands.h"
#include "status.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *path;
    void (*write)(FILE *file, const Results *results);
    const Results *results;
} Report;

enum { REPORT_COUNT = 4 };

static bool is_printed(const Report *report) {
    return report->path && strcmp(report->path, "-") == 0;
}

/* The table is printed unless another report is. */
static marbler_status plan_reports(Report reports[REPORT_COUNT], const Request *request,
                                   marbler_error *error) {
    reports[1] = (Report){request->json, .write = write_json};
    reports[2] = (Report){request->csv, .write = write_csv};
    reports[3] = (Report){request->svg, .write = write_svg};
    int printed = 0;
    for (const Report *report = reports + 1; report < reports + REPORT_COUNT; report++) {
        printed += is_printed(report);
        if (!report->path || is_printed(report)) continue;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s", report->path);
        if (access(access(path, F_OK) == 0 ? path : dirname(path), W_OK) != 0)
            return CANNOT_WRITE(report->path, error);
    }
    reports[0] = (Report){printed ? NULL : "-", .write = write_table};
    if (printed > 1)
        return BAD_INPUT(error, "only one report can be printed; save one, as in --csv=FILE");
    return MARBLER_OK;
}

static void put_report(FILE *file, const void *data) {
    const Report *report = data;
    report->write(file, report->results);
}

static marbler_status write_report(Report report, const Results *results, marbler_error *error) {
    report.results = results;
    if (is_printed(&report)) put_report(stdout, &report);
    return !report.path || is_printed(&report)
               ? MARBLER_OK
               : save_report(report.path, put_report, &report, error);
}

/* A benchmark takes minutes, so a mistake in its last case or in an output is found first. */
static marbler_status check_cases(const Request *request, const Report *reports,
                                  marbler_error *error) {
    Guard guard = {0};
    guard_add_input(request->baseline, "the baseline", &guard);
    marbler_status status = MARBLER_OK;
    for (int i = 0; status == MARBLER_OK && i < case_count(request); i++) {
        Inputs inputs;
        status = inputs_for_case(&inputs, request, i, error);
        marbler_scene_list_inputs(inputs.scene, guard_add_input, &guard);
        inputs_free(&inputs);
    }
    for (int i = 0; status == MARBLER_OK && i < REPORT_COUNT; i++) {
        if (reports[i].path && !is_printed(&reports[i]))
            status = guard_check_named(&guard, reports[i].path, error);
    }
    guard_free(&guard);
    return status;
}

/* On a terminal, each note takes the place of the last. */
static void note(const char *text) {
    if (isatty(STDERR_FILENO)) fprintf(stderr, "\r\033[K%s", text);
}

static marbler_status measure_all(Results *results, const Request *request, marbler_error *error) {
    *results = (Results){.repeats = request->repeats, .count = case_count(request)};
    results->cases = calloc((size_t)results->count, sizeof *results->cases);
    if (!results->cases) return NO_MEMORY(error);
    read_cpu_name(results->cpu);
    Warnings printed = {0};
    for (int i = 0; i < results->count; i++) {
        char text[64];
        snprintf(text, sizeof text, "Timing case %d of %d", i + 1, results->count);
        note(text);
        TRY(measure_case(&results->cases[i], &printed, request, i, error));
    }
    if (!request->wants_error) return MARBLER_OK;
    note("Rendering the converged reference");
    return measure_accuracy(results, request, error);
}

static marbler_status bench(Results *results, Results *baseline, const Request *request,
                            marbler_error *error) {
    Report reports[REPORT_COUNT];
    TRY(plan_reports(reports, request, error));
    TRY(check_cases(request, reports, error));
    if (request->baseline) TRY(read_json(baseline, request->baseline, error));
    const marbler_status status = measure_all(results, request, error);
    note("");
    TRY(status);
    if (request->baseline) compare_with_baseline(results, baseline);
    for (int i = 0; i < REPORT_COUNT; i++) TRY(write_report(reports[i], results, error));
    return MARBLER_OK;
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Request request;
    Results results = {0}, baseline = {0};
    marbler_status status = request_parse(&request, argc, argv, error);
    if (status == MARBLER_OK) status = bench(&results, &baseline, &request, error);
    request_free(&request);
    free(results.cases);
    free(baseline.cases);
    return status;
}

int command_bench(int argc, char **argv) {
    return run_command(&BENCH_FLAGS, BENCH_HELP, run, argc, argv);
}

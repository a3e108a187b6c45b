/* Writes a benchmark's results as JSON, and reads them back as a baseline. */
#include "reports.h"

#include "cli/status.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* People keep these files. Members may be added; any other change needs a new version, and
 * read_json() must go on reading the old ones. */
#define FORMAT "marbler-bench"
enum { VERSION = 1 };

static json_t *timing_json(const Result *result, int repeats) {
    json_t *each = json_array();
    for (int i = 0; i < repeats; i++) json_array_append_new(each, json_real(result->repeats_ms[i]));
    const Timing frame = result->frame;
    return json_pack("{sf sf sf sf so}", "median", frame.median, "spread", frame.spread, "min",
                     frame.least, "max", frame.most, "repeats", each);
}

static json_t *stages_json(const Result *result) {
    json_t *stages = json_object();
    for (size_t i = 0; marbler_stage_name(i); i++)
        json_object_set_new(stages, marbler_stage_name(i), json_real(result->stages_ms[i]));
    return stages;
}

static json_t *grid_json(const Result *result) {
    if (result->spokes == 0) return json_null();
    return json_pack("{si si si si}", "spokes", result->spokes, "rings", result->rings, "angles",
                     result->angles, "slices", result->slices);
}

static json_t *baseline_json(const Result *result) {
    if (result->verdict == VERDICT_NONE) return json_null();
    return json_pack("{ss sf sf so}", "verdict", VERDICT_NAMES[result->verdict], "frame_ms",
                     result->baseline_ms, "peak_mib", result->baseline_mib, "psnr_db",
                     json_figure(result->baseline_psnr));
}

static json_t *case_json(const Result *result, int repeats) {
    /* clang-format off */
    return json_pack("{ss si si ss ss si si so sf so sf sf sf sf so so so sb so so}",
                     "scene", result->labels[AXIS_SCENE],
                     "width", result->width,
                     "height", result->height,
                     "quality", result->labels[AXIS_QUALITY],
                     "isa", result->labels[AXIS_ISA],
                     "threads", result->threads,
                     "iterations", result->iterations,
                     "grid", grid_json(result),
                     "setup_ms", result->setup_ms,
                     "frame_ms", timing_json(result, repeats),
                     "cpu_ms", result->cpu_ms,
                     "fps", frames_a_second(result),
                     "megapixels_per_s", megapixels_a_second(result),
                     "peak_mib", result->peak_mib,
                     "stages_ms", stages_json(result),
                     "psnr_db", json_figure(result->psnr),
                     "frame_psnr_db", json_figure(result->frame_psnr),
                     "fewest_for_target", result->is_fewest,
                     "fewest_iterations", result->fewest_steps ? json_integer(result->fewest_steps) : json_null(),
                     "baseline", baseline_json(result));
    /* clang-format on */
}

void write_json(FILE *file, const Results *results) {
    json_t *cases = json_array();
    for (int i = 0; i < results->count; i++)
        json_array_append_new(cases, case_json(&results->cases[i], results->repeats));
    json_t *accuracy = results->has_errors
                           ? json_pack("{sf si}", "target_psnr_db", results->target_psnr,
                                       "reference_iterations", results->reference_steps)
                           : json_null();
    json_t *root =
        json_pack("{ss si ss ss so so}", "format", FORMAT, "version", VERSION, "marbler",
                  marbler_version(), "cpu", results->cpu, "accuracy", accuracy, "cases", cases);
    put_json(file, root, 2);
}

static bool read_case(Result *result, json_t *json, json_error_t *problem) {
    const char *scene = NULL, *quality = NULL, *isa = NULL;
    json_t *psnr = NULL;
    Timing *frame = &result->frame;
    /* clang-format off */
    if (json_unpack_ex(json, problem, 0, "{ss si si ss ss si si s{sF sF sF sF} sF s?o}",
                       "scene", &scene, "width", &result->width, "height", &result->height,
                       "quality", &quality, "isa", &isa,
                       "threads", &result->threads, "iterations", &result->iterations,
                       "frame_ms", "median", &frame->median, "spread", &frame->spread,
                                   "min", &frame->least, "max", &frame->most,
                       "peak_mib", &result->peak_mib, "psnr_db", &psnr) != 0) {
        return false;
    }
    /* clang-format on */
    result->psnr = json_is_number(psnr) ? json_number_value(psnr) : NAN;
    label_case(result, scene, quality, isa);
    return true;
}

static marbler_status read_root(Results *results, json_t *root, const char *path,
                                marbler_error *error) {
    const char *format = "", *cpu = NULL;
    int version = 0;
    json_t *cases = NULL;
    json_error_t problem;
    json_unpack(root, "{ss si}", "format", &format, "version", &version);
    if (strcmp(format, FORMAT) != 0)
        return BAD_INPUT(error, "%s: not a result of 'marbler bench --json'", path);
    if (version > VERSION)
        return BAD_INPUT(error, "%s: format %d needs a newer Marbler; this one reads %d", path,
                         version, VERSION);
    if (json_unpack_ex(root, &problem, 0, "{ss so}", "cpu", &cpu, "cases", &cases) != 0)
        return BAD_INPUT(error, "%s: %s", path, problem.text);
    const size_t count = json_array_size(cases);
    if (count < 1 || count > MAX_CASES)
        return BAD_INPUT(error, "%s: expected 1 to %d cases", path, MAX_CASES);
    set_label(results->cpu, cpu);
    results->cases = calloc(count, sizeof *results->cases);
    if (!results->cases) return NO_MEMORY(error);
    for (size_t i = 0; i < count; i++, results->count++) {
        if (!read_case(&results->cases[i], json_array_get(cases, i), &problem))
            return BAD_INPUT(error, "%s: case %zu: %s", path, i + 1, problem.text);
        if (results->cases[i].frame.median <= 0)
            return BAD_INPUT(error, "%s: case %zu took no time", path, i + 1);
    }
    return MARBLER_OK;
}

marbler_status read_json(Results *results, const char *path, marbler_error *error) {
    FILE *file = fopen(path, "re");
    if (!file) return BAD_INPUT(error, "cannot open '%s': %s", path, strerror(errno));
    (void)!fscanf(file, "\xef\xbb\xbf"); /* some editors put a byte order mark first */
    json_error_t problem;
    json_t *root = json_loadf(file, JSON_REJECT_DUPLICATES, &problem);
    fclose(file);
    if (!root)
        return BAD_INPUT(error, "%s:%d: not JSON in UTF-8: %s", path, problem.line, problem.text);
    const marbler_status status = read_root(results, root, path, error);
    json_decref(root);
    return status;
}

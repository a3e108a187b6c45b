/* Measures each case's PSNR against a render with many more steps, and finds by bisection the
 * fewest steps that reach the target. */
#include "measure.h"

#include "base/maths.h"
#include "cli/status.h"
#include "client/reports.h"
#include "client/scratch.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    uint16_t rgb[3], alpha;
} Pixel;

/* A render of a case with changes. If `steps` is not 0, it replaces the case's own count. */
typedef struct {
    int steps;
    bool is_reference;
} Trial;

static marbler_status adapt(Inputs *inputs, Trial trial, marbler_error *error) {
    /* Threads and instruction sets change no pixel, so the quickest will do. */
    TRY(marbler_options_set(inputs->options, "threads", "0", error));
    TRY(marbler_options_set(inputs->options, "isa", "auto", error));
    char steps[16];
    snprintf(steps, sizeof steps, "%d", trial.steps);
    if (trial.steps > 0) TRY(marbler_scene_set(inputs->scene, "volume.iterations", steps, error));
    return trial.is_reference ? marbler_scene_set(inputs->scene, "film.quality", "exact", error)
                              : MARBLER_OK;
}

/* Saves frame 0 as it is, unless the path is NULL, and then renders the marble alone. */
static marbler_status render_both(Pixel *pixels, const char *path, marbler_renderer **renderer,
                                  const Inputs *inputs, marbler_error *error) {
    TRY(marbler_renderer_create(inputs->scene, inputs->options, renderer, error));
    if (path) TRY(marbler_save_frames(*renderer, path, "0", NULL, NULL, error));
    TRY(marbler_scene_parse(
        inputs->scene, "{background.type: transparent, film: {bit_depth: 16, samples: 1}}", error));
    TRY(marbler_renderer_update(*renderer, inputs->scene, error));
    return marbler_render(*renderer, 0, pixels,
                          (size_t)marbler_renderer_format(*renderer).width * sizeof *pixels, error);
}

static marbler_status render(Pixel *pixels, const char *path, const Request *request, int index,
                             Trial trial, marbler_error *error) {
    Inputs inputs;
    marbler_renderer *renderer = NULL;
    marbler_status status = inputs_for_case(&inputs, request, index, error);
    if (status == MARBLER_OK) status = adapt(&inputs, trial, error);
    if (status == MARBLER_OK) status = render_both(pixels, path, &renderer, &inputs, error);
    marbler_renderer_destroy(renderer);
    inputs_free(&inputs);
    return status;
}

static double psnr_over_ball(const Pixel *a, const Pixel *b, size_t count) {
    double sum = 0, samples = 0;
    for (size_t i = 0; i < count; i++) {
        for (int c = 0; a[i].alpha > 0 && c < 3; c++) {
            samples++;
            sum += pow((a[i].rgb[c] - b[i].rgb[c]) / 65535.0, 2);
        }
    }
    return sum > 0 ? fmin(-10 * log10(sum / samples), MAX_PSNR) : MAX_PSNR;
}

/* The error does not always fall with one more step. So the search ends only when this many counts
 * in a row, just below the best so far, have missed the target. */
enum { FAILURES_IN_A_ROW = 3 };

/* Among the step counts that were measured, finds the lowest that reaches the target, and the
 * highest below it that misses. Each stays 0 if there is none. */
static void bracket_listed(int *passing, int *failing, const Result *first, const Result *end,
                           double target) {
    for (const Result *each = first; each < end; each++) {
        if (each->psnr >= target && (!*passing || each->iterations < *passing))
            *passing = each->iterations;
    }
    for (const Result *each = first; each < end; each++) {
        if (!*passing || each->iterations < *passing)
            *failing = max_int(*failing, each->iterations);
    }
}

/* Finds the fewest steps that reach the target, for the series of cases that starts at `first`. It
 * starts from the counts that were measured, doubles until one passes, and then bisects. `pixels`
 * holds the reference, followed by room for one more picture. */
static marbler_status search_steps(Results *results, const Request *request, int first,
                                   Pixel *pixels, size_t count, marbler_error *error) {
    const Result *end = series_end(results, &results->cases[first]);
    const int most = max_int(results->reference_steps / 2, 1);
    int passing = 0, failing = 0;
    bracket_listed(&passing, &failing, &results->cases[first], end, results->target_psnr);
    for (int below = 1; passing ? below <= FAILURES_IN_A_ROW && below < passing : failing < most;) {
        const bool is_bracketed = passing && failing + 1 >= passing;
        const int steps = is_bracketed ? passing - below
                          : passing    ? (failing + passing) / 2
                                       : min_int(2 * failing, most);
        TRY(render(pixels + count, NULL, request, first, (Trial){.steps = steps}, error));
        const bool passes = psnr_over_ball(pixels, pixels + count, count) >= results->target_psnr;
        if (passes) passing = steps;
        if (!passes && !is_bracketed) failing = steps;
        below = passes ? 1 : below + is_bracketed;
    }
    for (Result *each = &results->cases[first]; each < end; each++) each->fewest_steps = passing;
    return MARBLER_OK;
}

/* The cases from `first` up to `end` have one scene and size, and so one reference. */
static marbler_status measure_group(Results *results, const Request *request, int first, int end,
                                    marbler_error *error) {
    const size_t count = (size_t)results->cases[first].width * (size_t)results->cases[first].height;
    char folder[MAX_SCRATCH], paths[2][PATH_MAX];
    TRY(make_scratch_folder(folder, error));
    for (int i = 0; i < 2; i++) snprintf(paths[i], PATH_MAX, "%s/%c.png", folder, "ab"[i]);

    Pixel *reference = calloc(2 * count, sizeof *reference);
    marbler_status status = reference ? render(reference, paths[0], request, first,
                                               (Trial){results->reference_steps, true}, error)
                                      : NO_MEMORY(error);
    for (int i = first; status == MARBLER_OK && i < end; i++) {
        marbler_difference difference = {0};
        status = render(reference + count, paths[1], request, i, (Trial){0}, error);
        if (status == MARBLER_OK)
            status = marbler_compare_images(paths[0], paths[1], NULL, &difference, error);
        results->cases[i].psnr = psnr_over_ball(reference, reference + count, count);
        results->cases[i].frame_psnr = fmin(-10 * log10(difference.mean_square), MAX_PSNR);
    }
    for (int i = first; status == MARBLER_OK && i < end;
         i = (int)(series_end(results, &results->cases[i]) - results->cases))
        status = search_steps(results, request, i, reference, count, error);
    free(reference);
    for (int i = 0; i < 2; i++) unlink(paths[i]);
    rmdir(folder);
    return status;
}

/* A march's error falls as 1 / steps. With eight times the steps, the reference has an eighth of
 * the best case's error. */
static int reference_steps_for(const Results *results) {
    int steps = 1024;
    for (int i = 0; i < results->count; i++)
        steps = (int)fmax(steps, 8 * results->cases[i].iterations);
    return (int)fmin(steps, 4096);
}

static bool is_fewest(const Results *results, const Result *result) {
    for (const Result *other = results->cases; other < results->cases + results->count; other++) {
        if (agree_before(result, other, AXIS_ITERATIONS) && other->psnr >= results->target_psnr &&
            other->iterations < result->iterations) {
            return false;
        }
    }
    return result->psnr >= results->target_psnr;
}

marbler_status measure_accuracy(Results *results, const Request *request, marbler_error *error) {
    results->has_errors = true;
    results->target_psnr = request->target_psnr;
    results->reference_steps =
        request->reference_steps ? request->reference_steps : reference_steps_for(results);
    for (int first = 0, end = 0; first < results->count; first = end) {
        while (end < results->count &&
               agree_before(&results->cases[first], &results->cases[end], AXIS_QUALITY))
            end++;
        TRY(measure_group(results, request, first, end, error));
    }
    for (int i = 0; i < results->count; i++)
        results->cases[i].is_fewest = is_fewest(results, &results->cases[i]);
    return MARBLER_OK;
}

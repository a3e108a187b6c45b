/* Reads the command line of `marbler bench`, and makes each case's scene and options. */
#include "request.h"

#include "cli/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char BENCH_HELP[] =
    "usage: marbler bench [SCENE...] [OPTIONS]\n\n"
    "Times whole PNG frames of each scene, or of the default marble. A LIST is values between\n"
    "commas, and every combination is measured.\n\n"
    "  --iterations LIST   Steps of the march, with each one's error. 8..12 is every count, and\n"
    "                      8..64:5 is five of them\n"
    "  --size LIST         Each is WxH\n"
    "  --quality LIST      draft, normal, exact\n"
    "  --isa LIST          baseline, avx2, avx512\n"
    "  --threads LIST\n"
    "  --set KEY=VALUE     Overrides a key in every scene; so does --seed TEXT\n"
    "  --repeats N         Timings of each case, after a warm-up (default: 5)\n"
    "  --seconds S         The least that each lasts (default: 0.4)\n"
    "  --target-psnr DB    Searches for the fewest steps that reach this (default: 40)\n"
    "  --reference N       Steps of the converged render that errors are against (default: 1024,\n"
    "                      or 8 times the most in --iterations, up to 4096)\n"
    "  --json[=FILE]       Prints JSON in place of the table, or saves it as well\n"
    "  --csv[=FILE]        The same for CSV\n"
    "  --svg FILE          Plots error and time against steps. Unless they are listed, it\n"
    "                      measures normal and exact, at 8 to 256 steps\n"
    "  --baseline FILE     Says what changed beyond noise since an earlier --json\n\n"
    "examples:\n"
    "  marbler bench --size 640x360 --iterations 8,16,32,48,128 --svg steps.svg\n"
    "  marbler bench lagoon --threads 1,2 --json=before.json\n"
    "  marbler bench lagoon --threads 1,2 --baseline before.json\n";

const char *const AXIS_NAMES[AXIS_COUNT] = {"scene", "size",    "quality",
                                            "isa",   "threads", "iterations"};

enum {
    FLAG_SET = 256,
    FLAG_SEED,
    FLAG_REPEATS,
    FLAG_SECONDS,
    FLAG_TARGET,
    FLAG_REFERENCE,
    FLAG_JSON,
    FLAG_CSV,
    FLAG_SVG,
    FLAG_BASELINE,
    FLAG_AXIS
};

static const struct option LONG_FLAGS[] = {
    BARE_FLAG("help", 'h'),
    VALUE_FLAG("size", FLAG_AXIS + AXIS_SIZE),
    VALUE_FLAG("quality", FLAG_AXIS + AXIS_QUALITY),
    VALUE_FLAG("isa", FLAG_AXIS + AXIS_ISA),
    VALUE_FLAG("threads", FLAG_AXIS + AXIS_THREADS),
    VALUE_FLAG("iterations", FLAG_AXIS + AXIS_ITERATIONS),
    VALUE_FLAG("set", FLAG_SET),
    VALUE_FLAG("seed", FLAG_SEED),
    VALUE_FLAG("repeats", FLAG_REPEATS),
    VALUE_FLAG("seconds", FLAG_SECONDS),
    VALUE_FLAG("target-psnr", FLAG_TARGET),
    VALUE_FLAG("reference", FLAG_REFERENCE),
    {"json", optional_argument, NULL, FLAG_JSON},
    {"csv", optional_argument, NULL, FLAG_CSV},
    VALUE_FLAG("svg", FLAG_SVG),
    VALUE_FLAG("baseline", FLAG_BASELINE),
    {0},
};

const Flags BENCH_FLAGS = {":h", LONG_FLAGS};

static marbler_status append(List *list, const char *value, marbler_error *error) {
    if (list->count == MAX_VALUES)
        return BAD_INPUT(error, "'%s' is past the limit of %d in a list", value, MAX_VALUES);
    list->values[list->count++] = value;
    return MARBLER_OK;
}

/* A range is FROM..TO, perhaps with :COUNT. */
static marbler_status append_range(List *list, const char *value, marbler_error *error) {
    char *rest = NULL;
    const double from = (double)strtol(value, &rest, 10);
    if (rest == value || strncmp(rest, "..", 2) != 0) return append(list, value, error);
    const double to = (double)strtol(rest + 2, &rest, 10), all = fabs(to - from) + 1,
                 count = *rest == ':' ? (double)strtol(rest + 1, &rest, 10) : all;
    if (*rest || count < 1 || count > MAX_VALUES)
        return BAD_INPUT(error,
                         "expected FROM..TO or FROM..TO:COUNT, with 1 to %d values, got '%s'",
                         MAX_VALUES, value);
    for (int i = 0; i < fmin(count, all); i++) {
        char *digits = list->numbers[list->count % MAX_VALUES];
        TRY(append(list, digits, error));
        snprintf(digits, sizeof *list->numbers, "%.6g",
                 round(from + (to - from) * i / fmax(fmin(count, all) - 1, 1)));
    }
    return MARBLER_OK;
}

static marbler_status append_each(List *list, char *values, marbler_error *error) {
    for (const char *value = NULL; (value = strsep(&values, ","));)
        TRY(append_range(list, value, error));
    return MARBLER_OK;
}

static marbler_status apply_flag(void *job, int flag, const char *name, marbler_error *error) {
    Request *request = job;
    request->wants_error |= flag == FLAG_AXIS + AXIS_ITERATIONS || flag == FLAG_TARGET ||
                            flag == FLAG_REFERENCE || flag == FLAG_SVG;
    switch (flag) {
    case FLAG_SET: return spec_add_setting(&request->settings, optarg, error);
    case FLAG_SEED: return spec_add(&request->settings, name, optarg, error);
    case FLAG_REPEATS: return flag_whole(&request->repeats, name, 1, MAX_REPEATS, error);
    case FLAG_SECONDS: return flag_real(&request->seconds, name, 0, 60, error);
    case FLAG_TARGET: return flag_real(&request->target_psnr, name, 0, 100, error);
    case FLAG_REFERENCE: return flag_whole(&request->reference_steps, name, 1, 4096, error);
    case FLAG_JSON: request->json = optarg ? optarg : "-"; return MARBLER_OK;
    case FLAG_CSV: request->csv = optarg ? optarg : "-"; return MARBLER_OK;
    case FLAG_SVG: request->svg = optarg; return MARBLER_OK;
    case FLAG_BASELINE: request->baseline = optarg; return MARBLER_OK;
    default: return append_each(&request->axes[flag - FLAG_AXIS], optarg, error);
    }
}

static int values_on(const Request *request, Axis axis) {
    return request->axes[axis].count ? request->axes[axis].count : 1;
}

/* A plot needs several counts of steps. It shows `exact` too, because the time of `normal` hardly
 * grows with them. */
static marbler_status fill_in_for_plot(Request *request, marbler_error *error) {
    static const char *const QUALITIES[] = {"normal", "exact"}, *const STEPS[] = {"8",   "16",
                                                                                  "32",  "64",
                                                                                  "128", "256"};
    List *qualities = &request->axes[AXIS_QUALITY], *steps = &request->axes[AXIS_ITERATIONS];
    const bool has_qualities = qualities->count > 0, has_steps = steps->count > 0;
    for (size_t i = 0; !has_qualities && i < sizeof QUALITIES / sizeof *QUALITIES; i++)
        TRY(append(qualities, QUALITIES[i], error));
    for (size_t i = 0; !has_steps && i < sizeof STEPS / sizeof *STEPS; i++)
        TRY(append(steps, STEPS[i], error));
    return MARBLER_OK;
}

marbler_status request_parse(Request *request, int argc, char **argv, marbler_error *error) {
    *request = (Request){.repeats = 5, .seconds = 0.4, .target_psnr = 40};
    for (int i = optind; i < argc; i++) TRY(append(&request->axes[AXIS_SCENE], argv[i], error));
    TRY(flags_apply(&BENCH_FLAGS, argc, argv, apply_flag, request, error));
    if (request->svg) TRY(fill_in_for_plot(request, error));
    double cases = 1;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) cases *= values_on(request, axis);
    if (cases > MAX_CASES)
        return BAD_INPUT(error, "%.0f combinations are past the limit of %d", cases, MAX_CASES);
    for (int i = 0; i < values_on(request, AXIS_SCENE); i++) {
        TRY(spec_load_named(request->axes[AXIS_SCENE].values[i], &request->scenes[i], error));
        TRY(spec_apply(&request->settings, request->scenes[i], error));
    }
    return MARBLER_OK;
}

void request_free(Request *request) {
    for (int i = 0; i < MAX_VALUES; i++) marbler_scene_destroy(request->scenes[i]);
}

int case_count(const Request *request) {
    int count = 1;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) count *= values_on(request, axis);
    return count;
}

static int place_on_axis(const Request *request, int index, Axis axis) {
    for (Axis faster = axis + 1; faster < AXIS_COUNT; faster++) index /= values_on(request, faster);
    return index % values_on(request, axis);
}

const char *case_value(const Request *request, int index, Axis axis) {
    return request->axes[axis].values[place_on_axis(request, index, axis)];
}

static marbler_status apply_axis(Inputs *inputs, Axis axis, const char *value,
                                 marbler_error *error) {
    if (!value) return MARBLER_OK;
    switch (axis) {
    case AXIS_SIZE: return marbler_scene_set(inputs->scene, "film.size", value, error);
    case AXIS_QUALITY: return marbler_scene_set(inputs->scene, "film.quality", value, error);
    case AXIS_ITERATIONS:
        return marbler_scene_set(inputs->scene, "volume.iterations", value, error);
    default: return marbler_options_set(inputs->options, AXIS_NAMES[axis], value, error);
    }
}

marbler_status inputs_for_case(Inputs *inputs, const Request *request, int index,
                               marbler_error *error) {
    *inputs = (Inputs){0};
    TRY(marbler_scene_copy(request->scenes[place_on_axis(request, index, AXIS_SCENE)],
                           &inputs->scene, error));
    TRY(marbler_options_create(&inputs->options, error));
    for (Axis axis = AXIS_SCENE + 1; axis < AXIS_COUNT; axis++)
        TRY(apply_axis(inputs, axis, case_value(request, index, axis), error));
    return MARBLER_OK;
}

void inputs_free(Inputs *inputs) {
    marbler_scene_destroy(inputs->scene);
    marbler_options_destroy(inputs->options);
}

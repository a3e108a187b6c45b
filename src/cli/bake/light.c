/* `marbler bake light`: spreads light from point sources over an image of absorption. */
#include "cli/status.h"
#include "kinds.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum { FLAG_ABSORPTION = 256, FLAG_SOURCE, FLAG_SCALE, FLAG_METRIC, FLAG_AMBIENT };

static const struct option LONG_FLAGS[] = {
    VALUE_FLAG("output", 'o'),
    BARE_FLAG("help", 'h'),
    VALUE_FLAG("absorption", FLAG_ABSORPTION),
    VALUE_FLAG("source", FLAG_SOURCE),
    VALUE_FLAG("scale", FLAG_SCALE),
    VALUE_FLAG("metric", FLAG_METRIC),
    VALUE_FLAG("ambient", FLAG_AMBIENT),
    {0},
};

static const Flags FLAGS = {":o:h", LONG_FLAGS};

typedef struct {
    const char *absorption, *output;
    marbler_source *sources;
    size_t source_count;
    double scale, ambient;
    marbler_metric metric;
} Job;

static marbler_status read_source(marbler_source *source, marbler_error *error) {
    double numbers[5] = {[2] = 1};
    int count = 0;
    bool is_whole = false;
    for (char *at = optarg, *end = NULL; count < 5; at = end + 1) {
        numbers[count++] = strtod(at, &end);
        is_whole = end > at && !*end;
        if (end == at || *end != ',') break;
    }
    const double x = numbers[0], y = numbers[1];
    if (!is_whole || count == 1 || count == 4 || x != floor(x) || y != floor(y) ||
        fabs(x) + fabs(y) > 1e9)
        return BAD_INPUT(
            error, "--source: expected X,Y or X,Y,LEVEL or X,Y,R,G,B with whole X and Y, got '%s'",
            optarg);
    *source = (marbler_source){.x = (int)x, .y = (int)y};
    for (int c = 0; c < 3; c++) source->levels[c] = (float)numbers[count == 5 ? 2 + c : 2];
    return MARBLER_OK;
}

static marbler_status read_metric(marbler_metric *metric, marbler_error *error) {
    *metric = strcasecmp(optarg, "euclidean") == 0 ? MARBLER_EUCLIDEAN : MARBLER_OCTILE;
    if (*metric == MARBLER_EUCLIDEAN || strcasecmp(optarg, "octile") == 0) return MARBLER_OK;
    return BAD_INPUT(error, "--metric: expected octile or euclidean, got '%s'", optarg);
}

static marbler_status apply_flag(void *context, int flag, const char *name, marbler_error *error) {
    Job *job = context;
    switch (flag) {
    case FLAG_ABSORPTION: job->absorption = optarg; return MARBLER_OK;
    case FLAG_SOURCE: return read_source(&job->sources[job->source_count++], error);
    case FLAG_SCALE: return flag_real(&job->scale, name, 0, 1e6, error);
    case FLAG_AMBIENT: return flag_real(&job->ambient, name, 0, 1e6, error);
    case FLAG_METRIC: return read_metric(&job->metric, error);
    default: job->output = optarg; return MARBLER_OK;
    }
}

static marbler_status bake(Job *job, int argc, char **argv, marbler_error *error) {
    TRY(flags_apply(&FLAGS, argc, argv, apply_flag, job, error));
    TRY(check_baking(job->output, argc, argv, 1, error));
    if (!job->absorption || job->source_count == 0)
        return BAD_INPUT(error, "bake light needs --absorption and a --source");
    return announce_baked(marbler_save_light(job->absorption, job->scale, job->sources,
                                             job->source_count, job->metric, job->ambient,
                                             job->output, error),
                          job->output);
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Job job = {.sources = calloc((size_t)argc, sizeof *job.sources), .scale = 1};
    const marbler_status status = job.sources ? bake(&job, argc, argv, error) : NO_MEMORY(error);
    free(job.sources);
    return status;
}

int command_bake_light(int argc, char **argv) {
    return run_command(&FLAGS, BAKE_HELP, run, argc, argv);
}

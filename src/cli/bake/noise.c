/* `marbler bake noise2d`: saves flat Perlin noise. */
#include "cli/status.h"
#include "kinds.h"

enum { FLAG_SIZE = 256, FLAG_SETTING };

static const struct option LONG_FLAGS[] = {
    VALUE_FLAG("output", 'o'),
    BARE_FLAG("help", 'h'),
    VALUE_FLAG("size", FLAG_SIZE),
    /* These are the noise's settings, under the same names. */
    VALUE_FLAG("seed", FLAG_SETTING),
    VALUE_FLAG("frequency", FLAG_SETTING),
    VALUE_FLAG("octaves", FLAG_SETTING),
    VALUE_FLAG("persistence", FLAG_SETTING),
    BARE_FLAG("tileable", FLAG_SETTING),
    {0},
};

static const Flags FLAGS = {":o:h", LONG_FLAGS};

typedef struct {
    marbler_noise *noise;
    const char *size, *output;
} Job;

static marbler_status apply_flag(void *context, int flag, const char *name, marbler_error *error) {
    Job *job = context;
    if (flag == FLAG_SETTING)
        return marbler_noise_set(job->noise, name, optarg ? optarg : "true", error);
    *(flag == FLAG_SIZE ? &job->size : &job->output) = optarg;
    return MARBLER_OK;
}

static marbler_status bake(Job *job, int argc, char **argv, marbler_error *error) {
    TRY(marbler_noise_create(&job->noise, error));
    TRY(marbler_noise_set(job->noise, "frequency", "8", error));
    TRY(flags_apply(&FLAGS, argc, argv, apply_flag, job, error));
    TRY(check_baking(job->output, argc, argv, 1, error));
    return announce_baked(marbler_save_noise(job->noise, job->size, job->output, error),
                          job->output);
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Job job = {.size = "1024x1024"};
    const marbler_status status = bake(&job, argc, argv, error);
    marbler_noise_destroy(job.noise);
    return status;
}

int command_bake_noise(int argc, char **argv) {
    return run_command(&FLAGS, BAKE_HELP, run, argc, argv);
}

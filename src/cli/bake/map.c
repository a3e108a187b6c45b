#include "../status.h"
#include "kinds.h"

enum { FLAG_SIZE = 256, FLAG_SEED, FLAG_SET };

static const struct option LONG_FLAGS[] = {
    {"output", required_argument, NULL, 'o'},     {"help", no_argument, NULL, 'h'},
    {"size", required_argument, NULL, FLAG_SIZE}, {"seed", required_argument, NULL, FLAG_SEED},
    {"set", required_argument, NULL, FLAG_SET},   {0},
};

static const Flags FLAGS = {":o:h", LONG_FLAGS};

typedef struct {
    marbler_scene *scene;
    const char *size, *output;
} Job;

static marbler_status apply_flag(void *context, int flag, const char *name, marbler_error *error) {
    Job *job = context;
    if (flag == FLAG_SET) return apply_setting(job->scene, optarg, error);
    if (flag == FLAG_SEED) return marbler_scene_set(job->scene, name, optarg, error);
    *(flag == FLAG_SIZE ? &job->size : &job->output) = optarg;
    return MARBLER_OK;
}

static marbler_status bake(Job *job, int argc, char **argv, marbler_error *error) {
    const char *name = argv[optind++];
    TRY(scene_from_arguments(&job->scene, argc, argv, error));
    TRY(flags_apply(&FLAGS, argc, argv, apply_flag, job, error));
    TRY(check_baking(job->output, argc, argv, 2, error));
    return announce_baked(marbler_save_map(job->scene, name, job->size, job->output, error),
                          job->output);
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Job job = {0};
    const marbler_status status = bake(&job, argc, argv, error);
    marbler_scene_destroy(job.scene);
    return status;
}

int command_bake_map(int argc, char **argv) {
    return run_command(&FLAGS, BAKE_HELP, run, argc, argv);
}

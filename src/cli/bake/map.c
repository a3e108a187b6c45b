/* `marbler bake height` and `displacement`: saves one of a scene's maps. */
#include "base/path.h"
#include "cli/job.h"
#include "cli/status.h"
#include "kinds.h"

static const Flags FLAGS = {":o:h", (const struct option[]){VALUE_FLAG("output", 'o'),
                                                            BARE_FLAG("help", 'h'),
                                                            VALUE_FLAG("size", FLAG_OWN),
                                                            VALUE_FLAG("seed", FLAG_SEED),
                                                            VALUE_FLAG("set", FLAG_SET),
                                                            {0}}};

typedef struct {
    Job job;
    const char *size;
} Baking;

static marbler_status apply_flag(void *baking, int flag, const char *name, marbler_error *error) {
    if (flag != FLAG_OWN) return job_apply_flag(baking, flag, name, error);
    ((Baking *)baking)->size = optarg;
    return MARBLER_OK;
}

/* Prints the scene's warnings, which takes a renderer that reads all its files. That is skipped if
 * one is missing, since the map may not need it, or is a pipe, which can be read only once. */
static void warn_about(const marbler_scene *scene) {
    for (size_t i = 0; marbler_scene_file(scene, i); i++) {
        if (!file_stamp(marbler_scene_file(scene, i))) return;
    }
    try_scene(scene, NULL);
}

static marbler_status bake(Baking *baking, int argc, char **argv, marbler_error *error) {
    const char *name = argv[optind++];
    Job *job = &baking->job;
    TRY(job_parse(job, &FLAGS, apply_flag, argc, argv, error));
    TRY(check_baking(job->output, argc, argv, 2, error));
    warn_about(job->scene);
    return announce_baked(marbler_save_map(job->scene, name, baking->size, job->output, error),
                          job->output);
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Baking baking = {0};
    const marbler_status status = bake(&baking, argc, argv, error);
    job_free(&baking.job);
    return status;
}

int command_bake_map(int argc, char **argv) {
    return run_command(&FLAGS, BAKE_HELP, run, argc, argv);
}

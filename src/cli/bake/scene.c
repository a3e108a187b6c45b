/* `marbler bake height`, `displacement` and `tracks`: saves a map or the motion of a scene. */
#include "base/path.h"
#include "cli/job.h"
#include "cli/status.h"
#include "kinds.h"

enum { FLAG_SIZE = FLAG_OWN, FLAG_RATE };

#define FLAGS_WITH(own)                                                                            \
    {                                                                                              \
        ":o:h", (const struct option[]) {                                                          \
            VALUE_FLAG("output", 'o'), BARE_FLAG("help", 'h'), own, VALUE_FLAG("seed", FLAG_SEED), \
                VALUE_FLAG("set", FLAG_SET), {                                                     \
                0                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

static const Flags MAP_FLAGS = FLAGS_WITH(VALUE_FLAG("size", FLAG_SIZE)),
                   TRACKS_FLAGS = FLAGS_WITH(VALUE_FLAG("rate", FLAG_RATE));

typedef struct {
    Job job;
    const char *size;
    double rate;
} Baking;

static marbler_status apply_flag(void *job, int flag, const char *name, marbler_error *error) {
    Baking *baking = job;
    if (flag == FLAG_RATE) return flag_real(&baking->rate, name, 0.001, 1e6, error);
    if (flag != FLAG_SIZE) return job_apply_flag(job, flag, name, error);
    baking->size = optarg;
    return MARBLER_OK;
}

/* Prints the scene's warnings, which takes a renderer that reads all its files. That is skipped if
 * one is missing, since what is baked may not need it, or is a pipe, which can be read only once.
 */
static void warn_about(const marbler_scene *scene) {
    for (size_t i = 0; marbler_scene_file(scene, i); i++) {
        if (!file_stamp(marbler_scene_file(scene, i))) return;
    }
    try_scene(scene, NULL);
}

static marbler_status bake(Baking *baking, int argc, char **argv, marbler_error *error) {
    const char *name = argv[optind++];
    Job *job = &baking->job;
    const bool is_tracks = strcmp(name, "tracks") == 0;
    TRY(job_parse(job, is_tracks ? &TRACKS_FLAGS : &MAP_FLAGS, apply_flag, argc, argv, error));
    TRY(check_baking(job->output, argc, argv, 2, error));
    warn_about(job->scene);
    return announce_baked(
        is_tracks ? marbler_save_tracks(job->scene, baking->rate, job->output, error)
                  : marbler_save_map(job->scene, name, baking->size, job->output, error),
        job->output);
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Baking baking = {0};
    const marbler_status status = bake(&baking, argc, argv, error);
    job_free(&baking.job);
    return status;
}

int command_bake_map(int argc, char **argv) {
    return run_command(&MAP_FLAGS, BAKE_HELP, run, argc, argv);
}

int command_bake_tracks(int argc, char **argv) {
    return run_command(&TRACKS_FLAGS, BAKE_HELP, run, argc, argv);
}

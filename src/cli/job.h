/* The flags that the rendering commands share, and the job that they describe. Each command lists
 * the groups of flags that it takes. */
#pragma once

#include "base/guard.h"
#include "client/renderers.h"
#include "client/scene_spec.h"
#include "flags.h"
#include "progress.h"

#define DEFAULT_FRAMES "frames/marble-####.png"

enum {
    FLAG_SET = 256,
    FLAG_SEED,
    FLAG_FILM,
    FLAG_OPTION,
    FLAG_CODING,
    FLAG_SWITCH,
    FLAG_NO_METADATA,
    FLAG_FRAMES,
    FLAG_SHARD,
    FLAG_PROGRESS,
    FLAG_OWN
};

/* clang-format off */
#define SCENE_FLAGS    VALUE_FLAG("set", FLAG_SET), VALUE_FLAG("seed", FLAG_SEED), \
                       VALUE_FLAG("size", FLAG_FILM), VALUE_FLAG("quality", FLAG_FILM), \
                       VALUE_FLAG("pass", FLAG_FILM), BARE_FLAG("help", 'h')
#define MACHINE_FLAGS  VALUE_FLAG("threads", FLAG_OPTION), VALUE_FLAG("isa", FLAG_OPTION)
#define SHEET_FLAGS    VALUE_FLAG("columns", FLAG_OPTION), VALUE_FLAG("padding", FLAG_OPTION), \
                       VALUE_FLAG("max-sheet", FLAG_OPTION)
#define CODING_FLAGS   VALUE_FLAG("lossy", FLAG_CODING), VALUE_FLAG("max-bytes", FLAG_CODING), \
                       BARE_FLAG("no-metadata", FLAG_NO_METADATA)
#define OUTPUT_FLAGS   VALUE_FLAG("output", 'o'), VALUE_FLAG("frames", FLAG_FRAMES), \
                       VALUE_FLAG("progress", FLAG_PROGRESS), BARE_FLAG("quiet", 'q')
/* clang-format on */

#define CODING_FLAGS_HELP "  --lossy, --max-bytes, --no-metadata,\n"

#define SCENE_FLAGS_HELP                                                                           \
    "  --set, --seed, --size, --quality and --pass are those of 'marbler render'.\n"

typedef struct {
    SceneSpec spec;
    marbler_scene *loaded; /* the scene that the spec names, before any settings */
    marbler_scene *scene;  /* a copy of that, with the settings */
    marbler_options *options;
    Guard guard; /* knows the scene's files, and any others that the command adds */
    const char *output, *frames;
    Show show;
} Job;

/* Applies any of these flags. Its context is a Job, or a struct that starts with one. */
FlagFn job_apply_flag;

/* The job starts as {0}. Free it even after a failure. Its scene is the argument at `optind`, if
 * there is one, and flags override that wherever they stand. */
marbler_status job_parse(Job *job, const Flags *flags, FlagFn *apply, int argc, char **argv,
                         marbler_error *error);
void job_free(Job *job);

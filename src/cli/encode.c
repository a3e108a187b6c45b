/* `marbler encode`: turns saved PNG frames into a video or a sprite sheet. */
#include "commands.h"
#include "job.h"
#include "status.h"

static const char HELP[] =
    "usage: marbler encode FRAMES [SCENE] -o FILE [OPTIONS]\n\n"
    "Turns saved PNG frames into a video or a sprite sheet. It refuses if one is missing,\n"
    "damaged, or not of the same scene as the rest. Name a scene to insist on that one.\n\n"
    "  -o, --output FILE   .mp4, .webm, .mov, .gif, .apng, .webp, or .json for a sheet\n"
    "  --frames LIST       Default: the whole animation of the frames' scene\n\n" CODING_FLAGS_HELP
    "  --columns, --padding, --max-sheet, --progress and --quiet, and with a "
    "scene\n" SCENE_FLAGS_HELP "\n"
    "examples:\n"
    "  marbler render jade --size 128 -o 'jade/####.png'\n"
    "  marbler encode 'jade/####.png' -o jade.webm\n"
    "  marbler encode 'jade/####.png' jade --size 128 --frames 0-119x4 -o jade.json\n";

static const Flags FLAGS = {
    ":o:qh", (const struct option[]){SCENE_FLAGS, SHEET_FLAGS, CODING_FLAGS, OUTPUT_FLAGS, {0}}};

static marbler_status encode(const Job *job, const char *input, marbler_error *error) {
    if (!job->output) return BAD_INPUT(error, "name the video or sheet to save with -o");
    const bool names_scene = job->spec.name || job->spec.count > 0;
    Progress progress;
    progress_start(&progress, job->show, job->output);
    const marbler_status status =
        marbler_encode(input, names_scene ? job->scene : NULL, job->options, job->output,
                       job->frames, progress_update, &progress, error);
    return progress_finish(&progress, status, error);
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    if (optind == argc || optind + 2 < argc)
        return BAD_INPUT(error,
                         "expected one name for all the frames, such as '" DEFAULT_FRAMES "'");
    const char *input = argv[optind++];
    Job job = {0};
    marbler_status status = job_parse(&job, &FLAGS, job_apply_flag, argc, argv, error);
    if (status == MARBLER_OK) status = encode(&job, input, error);
    job_free(&job);
    return status;
}

int command_encode(int argc, char **argv) { return run_command(&FLAGS, HELP, run, argc, argv); }

/* `marbler render`: saves a scene's frames as images, a video or a sprite sheet. */
#include "commands.h"
#include "job.h"
#include "status.h"

static const char HELP[] =
    "usage: marbler render [SCENE] [OPTIONS]\n\n"
    "Renders a YAML or JSON file, a built-in scene, or the default marble.\n\n"
    "  -o, --output NAME   Its ending chooses the kind (default: " DEFAULT_FRAMES ")\n"
    "                        .png .jpg .exr  ####, %04d or $F4 is the frame number; without, one "
    "frame\n"
    "                        .mp4 .webm .mov .gif .apng  a video, through ffmpeg\n"
    "                        .webp      a video, or stills if it has a number or one frame\n"
    "                        .json      a sprite sheet's atlas, with the sheet beside it\n"
    "                        -          PNG files on the standard output\n"
    "  --frames LIST       From 0, as in 7, 1-100, 1..100, 1-100x5 or 3,5-10 (default: all)\n"
    "  --set KEY=VALUE     Overrides a scene key; 'marbler params' lists them\n"
    "  --seed TEXT         Short for --set seed=TEXT\n"
    "  --size WxH          Short for --set film.size=WxH\n"
    "  --quality NAME      draft, normal (default), or exact: every step of every ray\n"
    "  --pass NAME         beauty (default), reflection, interior, floor, glow, background,\n"
    "                      shadow, mask, depth, normal or volume. A list, or all, makes layers\n"
    "                      of an EXR\n"
    "  --lossy Q           A quality from 0 to 100, for .jpg, .webp and videos\n"
    "  --max-bytes SIZE    As in 256K. Each file gets about the best quality that fits\n"
    "  --no-metadata       Leaves the scene out of every file\n"
    "  --resume            Keeps the frames that are whole and up to date\n"
    "  --shard I/N         Renders share I of N, from 0. auto asks Slurm, mpirun or Kubernetes\n"
    "  --columns N         Of a sprite sheet (default: about square)\n"
    "  --padding N         Pixels round each of its frames (default: 2)\n"
    "  --max-sheet N       Its longest side; frames that do not fit go on to linked sheets\n"
    "  --progress STYLE    bar, lines, json or none (default: a bar on a terminal, else lines)\n"
    "  -q, --quiet         Short for --progress none\n"
    "  --threads N         Default: every core\n"
    "  --isa NAME          baseline, avx2 or avx512 (default: the best that the CPU has)\n\n"
    "examples:\n"
    "  marbler render -o marble.png --seed alice --set volume.color_b='#30a0ff'\n"
    "  marbler render lagoon --size 1280x720 --frames 0-59 -o 'out/####.png' --resume\n"
    "  marbler render jade --size 320 --set animation.loop=true -o jade.mp4\n";

static const Flags FLAGS = {":o:qh", (const struct option[]){SCENE_FLAGS,
                                                             MACHINE_FLAGS,
                                                             SHEET_FLAGS,
                                                             CODING_FLAGS,
                                                             OUTPUT_FLAGS,
                                                             BARE_FLAG("resume", FLAG_SWITCH),
                                                             VALUE_FLAG("shard", FLAG_SHARD),
                                                             {0}}};

static marbler_status render(const Job *job, marbler_error *error) {
    marbler_renderer *renderer = NULL;
    TRY(marbler_renderer_create(job->scene, job->options, &renderer, error));
    print_warnings(renderer, &(Warnings){0});
    Progress progress;
    cancel_on_signal(renderer);
    progress_start(&progress, job->show, job->output);
    const marbler_status status =
        marbler_save_frames(renderer, job->output, job->frames, progress_update, &progress, error);
    cancel_on_signal(NULL);
    marbler_renderer_destroy(renderer);
    return progress_finish(&progress, status, error);
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Job job = {.output = DEFAULT_FRAMES};
    marbler_status status = job_parse(&job, &FLAGS, job_apply_flag, argc, argv, error);
    if (status == MARBLER_OK) status = render(&job, error);
    job_free(&job);
    return status;
}

int command_render(int argc, char **argv) { return run_command(&FLAGS, HELP, run, argc, argv); }

#include "render_flags.h"

#include "status.h"

#define DEFAULT_OUTPUT "frames/marble-####.png"

const char RENDER_HELP[] =
    "usage: marbler render [SCENE] [OPTIONS]\n\n"
    "Renders a YAML or JSON scene, or the default marble, to PNG frames.\n\n"
    "  -o, --output NAME   #### stands for the frame number; without it, one frame is saved\n"
    "                      (default: " DEFAULT_OUTPUT ")\n"
    "  --frames N|A-B      Counted from 0 (default: the whole animation)\n"
    "  --size WxH          Short for --set film.size=WxH\n"
    "  --seed TEXT         Short for --set seed=TEXT\n"
    "  --set KEY=VALUE     Overrides a scene key; 'marbler params' lists them\n"
    "  --quality NAME      draft, normal (default), or exact: every step of every ray\n"
    "  --pass NAME         beauty (default), or volume: the march alone, as 16-bit grey\n"
    "  --threads N         Default: every core\n"
    "  --isa NAME          baseline, avx2 or avx512 (default: the best that the CPU has)\n\n"
    "examples:\n"
    "  marbler render -o marble.png --seed alice --set volume.color_b='#30a0ff'\n"
    "  marbler render scenes/lagoon.yaml --size 1280x720 --frames 0-59 -o 'out/####.png'\n";

enum { FLAG_FRAMES = 256, FLAG_SIZE, FLAG_SEED, FLAG_SET, FLAG_OPTION };

static const struct option LONG_FLAGS[] = {
    {"output", required_argument, NULL, 'o'},
    {"help", no_argument, NULL, 'h'},
    {"frames", required_argument, NULL, FLAG_FRAMES},
    {"size", required_argument, NULL, FLAG_SIZE},
    {"seed", required_argument, NULL, FLAG_SEED},
    {"set", required_argument, NULL, FLAG_SET},
    /* These are the library's options, under the same names. */
    {"quality", required_argument, NULL, FLAG_OPTION},
    {"pass", required_argument, NULL, FLAG_OPTION},
    {"threads", required_argument, NULL, FLAG_OPTION},
    {"isa", required_argument, NULL, FLAG_OPTION},
    {0},
};

const Flags RENDER_FLAGS = {":o:h", LONG_FLAGS};

static marbler_status apply_flag(void *context, int flag, const char *name, marbler_error *error) {
    RenderJob *job = context;
    switch (flag) {
    case 'o': job->output = optarg; return MARBLER_OK;
    case FLAG_FRAMES: job->frames = optarg; return MARBLER_OK;
    case FLAG_SIZE: return marbler_scene_set(job->scene, "film.size", optarg, error);
    case FLAG_SEED: return marbler_scene_set(job->scene, "seed", optarg, error);
    case FLAG_SET: return apply_setting(job->scene, optarg, error);
    default: return marbler_options_set(job->options, name, optarg, error);
    }
}

marbler_status render_job_parse(RenderJob *job, int argc, char **argv, marbler_error *error) {
    *job = (RenderJob){.output = DEFAULT_OUTPUT};
    TRY(marbler_options_create(&job->options, error));
    /* The scene comes first, so that flags override it wherever they stand. */
    TRY(scene_from_arguments(&job->scene, argc, argv, error));
    return flags_apply(&RENDER_FLAGS, argc, argv, apply_flag, job, error);
}

void render_job_free(RenderJob *job) {
    marbler_scene_destroy(job->scene);
    marbler_options_destroy(job->options);
}

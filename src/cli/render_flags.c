#include "render_flags.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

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

static const struct option FLAGS[] = {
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

static int next_flag(int argc, char **argv, int *index) {
    return getopt_long(argc, argv, ":o:h", FLAGS, index);
}

static marbler_status refuse(marbler_error *error, const char *problem, const char *word) {
    snprintf(error->message, sizeof error->message, "%s '%s'; see 'marbler render --help'", problem,
             word);
    return MARBLER_BAD_INPUT;
}

static marbler_status apply_setting(marbler_scene *scene, const char *setting,
                                    marbler_error *error) {
    const char *equals = strchr(setting, '=');
    if (!equals) return refuse(error, "--set takes KEY=VALUE, not", setting);
    char key[256];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(setting, " ="), setting);
    return marbler_scene_set(scene, key, equals + 1, error);
}

static marbler_status apply_flag(RenderJob *job, int flag, const char *name, marbler_error *error) {
    switch (flag) {
    case 'o': job->output = optarg; return MARBLER_OK;
    case FLAG_FRAMES: job->frames = optarg; return MARBLER_OK;
    case FLAG_SIZE: return marbler_scene_set(job->scene, "film.size", optarg, error);
    case FLAG_SEED: return marbler_scene_set(job->scene, "seed", optarg, error);
    case FLAG_SET: return apply_setting(job->scene, optarg, error);
    default: return marbler_options_set(job->options, name, optarg, error);
    }
}

/* A first pass checks the flags and loads the scene, so that they override it in any order. */
static marbler_status load_scene(RenderJob *job, int argc, char **argv, marbler_error *error) {
    for (int flag = 0; (flag = next_flag(argc, argv, NULL)) != -1;) {
        const char letter[] = {'-', (char)optopt, '\0'};
        if (flag == '?') return refuse(error, "unknown flag", optopt ? letter : argv[optind - 1]);
        if (flag == ':') return refuse(error, "a value must follow", argv[optind - 1]);
        job->wants_help |= flag == 'h';
    }
    if (job->wants_help || optind == argc) return MARBLER_OK;
    if (optind + 1 < argc)
        return refuse(error, "expected one scene, but also got", argv[optind + 1]);
    return marbler_scene_load(job->scene, argv[optind], error);
}

marbler_status render_job_parse(RenderJob *job, int argc, char **argv, marbler_error *error) {
    *job = (RenderJob){.output = DEFAULT_OUTPUT};
    marbler_status status = marbler_scene_create(&job->scene, error);
    if (status == MARBLER_OK) status = marbler_options_create(&job->options, error);
    if (status == MARBLER_OK) status = load_scene(job, argc, argv, error);
    optind = 0;
    for (int flag = 0, index = 0; status == MARBLER_OK && !job->wants_help &&
                                  (flag = next_flag(argc, argv, &index)) != -1;) {
        status = apply_flag(job, flag, FLAGS[index].name, error);
    }
    return status;
}

void render_job_free(RenderJob *job) {
    marbler_scene_destroy(job->scene);
    marbler_options_destroy(job->options);
}

/* The program's entry point, which finds the command by its name. */
#include "base/whole_file.h"
#include "commands.h"
#include "status.h"

#include <marbler/marbler.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} COMMANDS[] = {
    {"render", command_render, "Render a marble to frames, a video or a sprite sheet"},
    {"serve", command_serve, "Tune a marble with live sliders, in a browser"},
    {"sweep", command_sweep, "Render every combination of some values, or a list of seeds"},
    {"diff", command_diff, "Compare two images, or two folders of frames"},
    {"encode", command_encode, "Turn saved frames into a video or a sprite sheet"},
    {"export", command_export, "Write a marble for three.js, to run live on a web page"},
    {"info", command_info, "Print the scene that a frame was rendered from"},
    {"scenes", command_scenes, "List the built-in scenes"},
    {"init", command_init, "Write a built-in scene to a file, to edit"},
    {"bake", command_bake, "Save a height map, a displacement map, flat noise or spread light"},
    {"bench", command_bench, "Time a marble, and find how few steps it needs"},
    {"params", command_params, "List every scene key with its default, range and meaning"},
};

enum { COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS };

static void print_usage(FILE *stream) {
    fputs("Marbler renders magic marbles on the CPU.\n\n"
          "usage: marbler COMMAND [OPTIONS]\n\n",
          stream);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        fprintf(stream, "  %-8s %s\n", COMMANDS[i].name, COMMANDS[i].summary);
    }
    fputs("\n'marbler COMMAND --help' describes a command, and 'marbler --version' this build.\n",
          stream);
}

static void print_version(void) {
    const struct {
        const char *name;
        bool is_built;
    } features[] = {{"jpeg", marbler_has_feature("jpeg")},
                    {"exr", marbler_has_feature("exr")},
                    {"json", true},
                    {"serve", HAS_SERVE},
                    {"tiff", marbler_has_feature("tiff")},
                    {"webp", marbler_has_feature("webp")},
                    {"lcms", marbler_has_feature("lcms")},
                    {"text", marbler_has_feature("text")},
                    {"models", marbler_has_feature("models")}};
    printf("marbler %s\nfeatures:", marbler_version());
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        printf(" %c%s", features[i].is_built ? '+' : '-', features[i].name);
    printf("\ninstruction set: %s\nrenderer revision: %s\n", marbler_best_isa(),
           marbler_revision());
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file sizes is an error like a full disk */
    reserve_standard_descriptors();
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *name = argv[1];
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, COMMANDS[i].name) == 0) return COMMANDS[i].run(argc - 1, argv + 1);
    }
    marbler_error error;
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
    } else if (strcmp(name, "--version") == 0) {
        print_version();
    } else {
        return exit_code_for(
            BAD_INPUT(&error, "unknown command '%s'; 'marbler --help' lists them", name), &error);
    }
    return exit_code_for(flush_output(stdout, &error), &error);
}

/* `marbler info`: prints the scene that is stored in a saved frame. */
#include "commands.h"
#include "flags.h"
#include "status.h"

#include <stdlib.h>

static const char HELP[] =
    "usage: marbler info FRAME\n\n"
    "Prints the scene that renders a PNG or EXR frame again. Its paths lead from the working\n"
    "folder, so save it there.\n\n"
    "examples:\n"
    "  marbler render ember --frames 42 -o ember.png\n"
    "  marbler info ember.png > again.yaml\n"
    "  marbler render again.yaml -o again.png\n";

static marbler_status run(int argc, char **argv, marbler_error *error) {
    if (optind + 1 != argc) return BAD_INPUT(error, "expected the name of one frame");
    char *yaml = NULL;
    TRY(marbler_describe_frame(argv[optind], &yaml, error));
    fputs(yaml, stdout);
    free(yaml);
    return MARBLER_OK;
}

int command_info(int argc, char **argv) { return run_command(&NO_FLAGS, HELP, run, argc, argv); }

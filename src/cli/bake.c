/* `marbler bake`: hands the command line to the kind of data that it names, in bake/. */
#include "bake/kinds.h"
#include "commands.h"
#include "status.h"

#include <stdio.h>

static marbler_status refuse_kind(int argc, char **argv, marbler_error *error) {
    (void)argc, (void)argv;
    return BAD_INPUT(error, "expected height, displacement, noise2d, light or tracks after 'bake'");
}

/* Each kind has flags of its own. */
int command_bake(int argc, char **argv) {
    const char *kind = argc > 1 ? argv[1] : "";
    if (strcmp(kind, "height") == 0 || strcmp(kind, "displacement") == 0)
        return command_bake_map(argc, argv);
    if (strcmp(kind, "noise2d") == 0) return command_bake_noise(argc, argv);
    if (strcmp(kind, "light") == 0) return command_bake_light(argc, argv);
    if (strcmp(kind, "tracks") == 0) return command_bake_tracks(argc, argv);
    const bool wants_help = strcmp(kind, "--help") == 0 || strcmp(kind, "-h") == 0;
    return run_command(&NO_FLAGS, BAKE_HELP, refuse_kind, wants_help ? 2 : 1, argv);
}

/* `marbler scenes`: lists the built-in scenes. */
#include "commands.h"
#include "flags.h"
#include "status.h"

#include <stdio.h>
#include <string.h>

static const char HELP[] =
    "usage: marbler scenes\n\n"
    "Lists the built-in scenes, which any command takes in place of a file.\n\n"
    "examples:\n"
    "  marbler scenes\n"
    "  marbler render earth -o earth.png\n";

static marbler_status run(int argc, char **argv, marbler_error *error) {
    if (optind < argc)
        return BAD_INPUT(error, "scenes takes no arguments, not even '%s'", argv[optind]);
    const char *name = NULL;
    for (size_t i = 0; (name = marbler_built_in_name(i)); i++) {
        const char *summary = marbler_built_in_text(name) + strlen("# ");
        printf("%-10s %.*s\n", name, (int)strcspn(summary, "\n"), summary);
    }
    return MARBLER_OK;
}

int command_scenes(int argc, char **argv) { return run_command(&NO_FLAGS, HELP, run, argc, argv); }

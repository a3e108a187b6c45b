/* `marbler init`: writes a built-in scene to a new file, for the user to edit. */
#include "base/guard.h"
#include "commands.h"
#include "flags.h"
#include "status.h"

#include <stdio.h>
#include <string.h>

static const char HELP[] = "usage: marbler init [NAME] [-o FILE]\n\n"
                           "Writes a built-in scene, or the default one, to a new file.\n\n"
                           "  -o, --output FILE   Default: NAME.yaml. - prints it\n\n"
                           "examples:\n"
                           "  marbler init earth\n"
                           "  marbler init nebula -o mine.yaml\n";

static const Flags FLAGS = {
    ":o:h", (const struct option[]){VALUE_FLAG("output", 'o'), BARE_FLAG("help", 'h'), {0}}};

static marbler_status take_output(void *output, int flag, const char *name, marbler_error *error) {
    (void)flag, (void)name, (void)error;
    *(const char **)output = optarg;
    return MARBLER_OK;
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    if (optind + 1 < argc)
        return BAD_INPUT(error, "expected one name, but also got '%s'", argv[optind + 1]);
    const char *name = optind < argc ? argv[optind] : "default",
               *text = marbler_built_in_text(name);
    if (!text)
        return BAD_INPUT(error, "no built-in scene is called '%s'; 'marbler scenes' lists them",
                         name);
    char path[64];
    snprintf(path, sizeof path, "%s.yaml", name);
    const char *output = path;
    TRY(flags_apply(&FLAGS, argc, argv, take_output, (void *)&output, error));
    if (strcmp(output, "-") == 0) {
        fputs(text, stdout);
        return MARBLER_OK;
    }
    TRY(guard_save_new(output, text, error));
    printf("Saved: '%s'\n", output);
    return MARBLER_OK;
}

int command_init(int argc, char **argv) { return run_command(&FLAGS, HELP, run, argc, argv); }

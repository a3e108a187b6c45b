/* `marbler params`: lists the scene keys as text, as a Markdown table or as a JSON Schema. */
#include "commands.h"
#include "flags.h"
#include "status.h"

#include <string.h>

static const char HELP[] = "usage: marbler params [--markdown | --schema]\n\n"
                           "Lists every scene key with its default, range and meaning.\n\n"
                           "  --markdown   Prints a Markdown table\n"
                           "  --schema     Prints a JSON Schema, for editors\n\n"
                           "examples:\n"
                           "  marbler params | grep -A2 '^volume'\n"
                           "  marbler params --schema > scene.schema.json\n";

static const Flags FLAGS = {
    ":h", (const struct option[]){
              BARE_FLAG("markdown", 'm'), BARE_FLAG("schema", 's'), BARE_FLAG("help", 'h'), {0}}};

/* All lamps have the same keys, as all decals do, so only those of the first are listed. */
static bool is_a_repeat(const marbler_param *param) {
    const char *dot = strchr(param->key, '.');
    return dot && dot[1] >= '1' && dot[1] <= '9' && dot[2] == '.';
}

static const char *default_of(const marbler_param *param) {
    return *param->default_value ? param->default_value : "\"\"";
}

static void print_list(void) {
    const marbler_param *param = NULL;
    for (size_t i = 0; (param = marbler_param_at(i)); i++) {
        if (is_a_repeat(param)) continue;
        printf("%s%s = %s\n    %s.\n    Takes %s%s%s.\n", i ? "\n" : "", param->key,
               default_of(param), param->meaning, param->accepts,
               param->needs ? ", and needs " : "", param->needs ? param->needs : "");
    }
}

static void print_table(void) {
    puts("| Key | Default | Takes | Meaning |\n|---|---|---|---|");
    const marbler_param *param = NULL;
    for (size_t i = 0; (param = marbler_param_at(i)); i++) {
        if (is_a_repeat(param)) continue;
        printf("| `%s` | `%s` | %s | %s |\n", param->key, default_of(param), param->accepts,
               param->meaning);
    }
}

static marbler_status choose(void *choice, int flag, const char *name, marbler_error *error) {
    if (*(int *)choice)
        return BAD_INPUT(error, "expected one form of the list, but also got --%s", name);
    *(int *)choice = flag;
    return MARBLER_OK;
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    if (optind < argc) return BAD_INPUT(error, "did not expect '%s'", argv[optind]);
    int choice = 0;
    TRY(flags_apply(&FLAGS, argc, argv, choose, &choice, error));
    (choice == 'm' ? print_table : choice == 's' ? print_schema : print_list)();
    return MARBLER_OK;
}

int command_params(int argc, char **argv) { return run_command(&FLAGS, HELP, run, argc, argv); }

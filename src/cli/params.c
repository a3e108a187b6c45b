#include "commands.h"
#include "status.h"

#include <marbler/marbler.h>
#include <stdio.h>
#include <string.h>

static const char HELP[] = "usage: marbler params [--markdown]\n\n"
                           "Lists every scene key with its default, range and meaning.\n\n"
                           "  --markdown   Print a Markdown table\n";

static void print_list(void) {
    const marbler_param *param = NULL;
    for (size_t i = 0; (param = marbler_param_at(i)); i++) {
        printf("%s%s = %s\n    %s.\n    Takes %s.\n", i ? "\n" : "", param->key,
               param->default_value, param->meaning, param->accepts);
    }
}

static void print_table(void) {
    puts("| Key | Default | Takes | Meaning |\n|---|---|---|---|");
    const marbler_param *param = NULL;
    for (size_t i = 0; (param = marbler_param_at(i)); i++) {
        printf("| `%s` | `%s` | %s | %s |\n", param->key, param->default_value, param->accepts,
               param->meaning);
    }
}

int command_params(int argc, char **argv) {
    const char *flag = argv[argc - 1];
    if (argc == 1) {
        print_list();
    } else if (argc == 2 && strcmp(flag, "--markdown") == 0) {
        print_table();
    } else if (strcmp(flag, "--help") == 0 || strcmp(flag, "-h") == 0) {
        fputs(HELP, stdout);
    } else {
        marbler_error error;
        return exit_code_for(refuse(&error, "params takes only --markdown, not '%s'", argv[1]),
                             &error);
    }
    return 0;
}

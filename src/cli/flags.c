#include "flags.h"

#include "status.h"

#include <stdio.h>
#include <string.h>

marbler_status flags_check(const Flags *flags, int argc, char **argv, bool *wants_help,
                           marbler_error *error) {
    for (int flag = 0; (flag = flags_next(flags, argc, argv, NULL)) != -1;) {
        const char letter[] = {'-', (char)optopt, '\0'};
        if (flag == ':') return refuse(error, "a value must follow '%s'", argv[optind - 1]);
        if (flag == '?') {
            return refuse(error, "unknown flag '%s'; see 'marbler %s --help'",
                          optopt ? letter : argv[optind - 1], argv[0]);
        }
        *wants_help |= flag == 'h';
    }
    return MARBLER_OK;
}

marbler_status apply_setting(marbler_scene *scene, const char *setting, marbler_error *error) {
    const char *equals = strchr(setting, '=');
    if (!equals) return refuse(error, "--set takes KEY=VALUE, not '%s'", setting);
    char key[256];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(setting, " ="), setting);
    return marbler_scene_set(scene, key, equals + 1, error);
}

#include "protect.h"

#include "client/failure.h"

#include <limits.h>
#include <stdlib.h>

static bool leads_to(const char *path, const char *real_path) {
    char real[PATH_MAX];
    return path && realpath(path, real) && strcmp(real, real_path) == 0;
}

marbler_status protect_scene(const char *name, const marbler_scene *scene, const char *output,
                             marbler_error *error) {
    char real[PATH_MAX];
    if (!output || !realpath(output, real)) return MARBLER_OK;
    if (leads_to(name, real))
        return refuse(error, "'%s' is the scene itself; name another output", output);
    for (size_t i = 0; marbler_scene_file(scene, i); i++) {
        if (leads_to(marbler_scene_file(scene, i), real))
            return refuse(error, "'%s' is one of the scene's own files; name another output",
                          output);
    }
    return MARBLER_OK;
}

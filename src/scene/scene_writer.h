/* Scenes to YAML. */
#pragma once

#include "base/path.h"
#include "scene/scene.h"

typedef struct {
    bool only_changes;
    /* Spells a file's path. NULL leaves paths as they are. */
    Path (*respell)(const char *folder, const char *path);
    const char *folder;
} Wording;

marbler_status scene_write(const marbler_scene *scene, const Wording *wording, char **yaml,
                           marbler_error *error);

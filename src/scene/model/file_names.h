#pragma once

#include "scene/model/scene.h"

#define BACKSLASH_HINT                                                                             \
    "between double quotes a backslash is an escape, so write a Windows path with slashes"

/* Every path enters a scene through this. A relative one is taken from `folder`, which is empty or
 * ends in a slash. NULL is for one that has been resolved before. */
marbler_status resolve_path(Text *path, const marbler_scene *scene, const char *folder,
                            marbler_error *error);

/* What a file was offered as, or NULL if it goes by its path. */
const char *offered_name(const marbler_scene *scene, const char *path);

/* A default scene that may name the same files. It must not outlast `scene`. */
marbler_status scene_create_beside(marbler_scene **other, const marbler_scene *scene,
                                   marbler_error *error);

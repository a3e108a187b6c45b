/* Finds the files that a scene names. */
#pragma once

#include "scene/model/scene.h"

#define BACKSLASH_HINT                                                                             \
    "between double quotes a backslash is an escape, so write a Windows path with slashes"

/* Turns what a scene calls a file into its path. Every path enters a scene through this, which
 * is how a sealed scene is kept to the files on offer. A relative path starts from `folder`,
 * which is empty or ends in a slash. A NULL folder means that the path has been resolved
 * already. */
marbler_status resolve_path(Text *path, const marbler_scene *scene, const char *folder,
                            marbler_error *error);

#pragma once

#include "scene/model/scene.h"

#define BACKSLASH_HINT                                                                             \
    "between double quotes a backslash is an escape, so write a Windows path with slashes"

/* Every path enters a scene through this. A relative one is taken from `folder`, which is empty or
 * ends in a slash. NULL is for one that has been resolved before. */
marbler_status resolve_path(Text *path, const marbler_scene *scene, const char *folder,
                            marbler_error *error);

/* The files that a scene needs in order to render. */
#pragma once

#include <marbler/marbler.h>

typedef marbler_status UseFile(const char *path, void *user, marbler_error *error);

/* Calls `use` for each file of marbler_scene_file(), and for each that a model names, such as its
 * textures. A file may come more than once. It stops at the first failure. */
marbler_status use_scene_files(const marbler_scene *scene, UseFile *use, void *user,
                               marbler_error *error);

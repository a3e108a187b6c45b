/* From a scene as it was written to one that can be rendered. Until this, no file that a scene
 * names has been touched. */
#pragma once

#include "scene/scene.h"

/* Makes a copy with its tables read, its images stamped and its palette chosen. */
marbler_status scene_resolve(const marbler_scene *scene, marbler_scene **resolved,
                             marbler_error *error);

/* Whether the file at `path` is one that the scene names, by any way there. */
bool scene_reads(const marbler_scene *scene, const char *path);

/* Stands for the contents of all the files that a scene names. False if one cannot be read. */
bool scene_digest_files(const marbler_scene *scene, uint64_t *digest);

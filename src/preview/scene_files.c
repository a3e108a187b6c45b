/* Picks a scene's images, models and the like out of its inputs, which start with scene files. */
#include "preview/scene_files.h"

#include <string.h>

typedef struct {
    const char *first; /* of the wanted files, or NULL once that has come */
    UseFile *use;
    void *user;
    marbler_status status;
    marbler_error *error;
} Walk;

static void take_input(const char *path, const char *role, void *user) {
    (void)role;
    Walk *walk = user;
    if (walk->first && strcmp(path, walk->first) == 0) walk->first = NULL;
    if (!walk->first && walk->status == MARBLER_OK)
        walk->status = walk->use(path, walk->user, walk->error);
}

marbler_status use_scene_files(const marbler_scene *scene, UseFile *use, void *user,
                               marbler_error *error) {
    Walk walk = {marbler_scene_file(scene, 0), use, user, MARBLER_OK, error};
    if (walk.first) marbler_scene_list_inputs(scene, take_input, &walk);
    return walk.status;
}

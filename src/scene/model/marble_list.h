/* The `marbles` list. An item is only a log of what was set in it, so a key that is set in the
 * scene later on still reaches every marble that does not override it. */
#pragma once

#include "scene/model/scene.h"

/* The `param` of an override that starts its marble from another scene. */
enum { LIKE = -1 };

struct Override {
    Owned owned;
    const Override *earlier;
    int param;
    size_t line;               /* as in a scene */
    const Track *track;        /* NULL if the text is the value */
    const Override *inherited; /* by a LIKE, whose text is the other scene's name or path */
    char text[];
};

/* Puts a copy of `model` at the head of a log. The scene owns it. */
marbler_status override_add(const Override **log, marbler_scene *scene, const Override *model,
                            const char *text, marbler_error *error);

/* A LIKE starts from the defaults, which are parsed once for the whole list. */
marbler_status keep_plain_marble(marbler_scene *scene, marbler_error *error);

/* The one that counts for a parameter, or for LIKE. NULL if there is none. */
const Override *override_find(const Override *log, int param);

/* A plain copy of the scene, whose one marble is the item. The item's own keys are those that are
 * SET_IN_THIS_LAYER. */
void scene_of_item(marbler_scene *marble, const marbler_scene *scene, int item);

/* The same without those keys, and with defaults in place of what the scene's text would not
 * hold. */
void scene_under_item(marbler_scene *marble, const marbler_scene *scene, int item);

/* Of a key such as "marbles.2.surface.ior", the item and then the rest, which may be empty. NULL
 * for any other key. */
const char *key_in_item(const char *key, int *item);

/* Refuses an item past the end. */
marbler_status check_item(const marbler_scene *scene, int item, marbler_error *error);

/* Finds a parameter, and the scene that has its value: `scene`, or the item that `key` names. */
marbler_status scene_find_key(marbler_scene *holder, const Param **param,
                              const marbler_scene *scene, const char *key, marbler_error *error);

/* Whether the list or the scatter takes the place of the one marble. */
static inline bool scene_has_many(const marbler_scene *scene) {
    return scene->world.marbles > 0 || scene->world.scatter;
}

int scene_marble_count(const marbler_scene *scene);

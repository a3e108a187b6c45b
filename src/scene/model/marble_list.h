/* The `marbles` list. An item is not a whole marble but a log of overrides, newest first. The
 * item's marble is the scene's own with that log replayed over it. So a key that is set in the
 * scene later still reaches every marble that does not override it. */
#pragma once

#include "scene/model/scene.h"

/* The `param` of an override that starts its marble from another scene. */
enum { LIKE = -1 };

struct Override {
    Owned owned;
    const Override *earlier;
    int param;
    size_t line;               /* in the scene's file, or 0 */
    const Track *track;        /* NULL if the text is the value */
    const Override *inherited; /* for a LIKE: the other scene's keys, as a log */
    char text[];
};

/* Puts a copy of `model` at the head of a log. The scene owns it. */
marbler_status override_add(const Override **log, marbler_scene *scene, const Override *model,
                            const char *text, marbler_error *error);

/* Makes sure that the scene has its `plain` marble. Each item with a LIKE starts from the
 * defaults, and this saves parsing them for each. */
marbler_status keep_plain_marble(marbler_scene *scene, marbler_error *error);

/* The newest override of a parameter, or the newest LIKE. NULL if there is none. */
const Override *override_find(const Override *log, int param);

/* Makes a plain copy of a scene stand for an item: labels it, and starts the item's layer. */
void scene_begin_item(marbler_scene *marble, int item);

/* A plain copy of the scene, whose one marble is the item. The item's own keys are those that are
 * SET_IN_THIS_LAYER. */
void scene_of_item(marbler_scene *marble, const marbler_scene *scene, int item);

/* Makes the marble that an item's written keys will lie over when the scene's text is loaded
 * again. Keys that the text leaves out have their defaults. */
void scene_under_item(marbler_scene *marble, const marbler_scene *scene, int item);

/* Splits a key such as "marbles.2.surface.ior" into the item, 2, and the rest, which it returns
 * and which may be empty. NULL for any other key. */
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

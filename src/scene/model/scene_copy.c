/* Copies a scene. A copy normally shares the original's heap blocks, which include every track
 * and override that was ever overwritten. So that an edited scene does not grow for ever, a copy
 * of one that has changed many times gets new blocks, and only those still in use. */
#include "base/error.h"
#include "scene/model/marble_list.h"
#include "scene/model/offers.h"

enum { MOST_SHARED_CHANGES = 64 };

static marbler_status own_track(const Track **track, marbler_scene *scene, marbler_error *error) {
    if (!*track) return MARBLER_OK;
    Track *own = track_copy(*track);
    if (!own) return NO_MEMORY(error);
    owned_adopt(&scene->owned, &own->owned);
    *track = own;
    return MARBLER_OK;
}

/* Of an item's log, only the latest entry for each key counts. */
static marbler_status own_log(const Override **log, bool is_item, marbler_scene *scene,
                              marbler_error *error) {
    const Override *head = *log;
    for (const Override *each = head; each; each = each->earlier) {
        if (is_item && override_find(head, each->param) != each) continue;
        Override model = {.param = each->param, each->line, each->track, each->inherited};
        TRY(own_track(&model.track, scene, error));
        TRY(own_log(&model.inherited, false, scene, error));
        *log = NULL;
        TRY(override_add(log, scene, &model, each->text, error));
        log = &((Override *)scene->owned)->earlier; /* of the entry that was just adopted */
    }
    return MARBLER_OK;
}

static marbler_status own_all(marbler_scene *scene, marbler_error *error) {
    scene->owned = NULL;
    scene->changes = 0;
    for (int i = 0; i < PARAM_COUNT; i++) TRY(own_track(&scene->tracks[i], scene, error));
    for (int i = 0; i < scene->world.marbles; i++)
        TRY(own_log(&scene->items[i], true, scene, error));
    TRY(own_log(&scene->parents, false, scene, error));
    if (!scene->plain) return MARBLER_OK;
    scene->plain = NULL;
    return keep_plain_marble(scene, error);
}

marbler_status marbler_scene_copy(const marbler_scene *scene, marbler_scene **copy,
                                  marbler_error *error) {
    NOT_NULL(error, scene, copy);
    *copy = malloc(sizeof **copy);
    if (!*copy) return NO_MEMORY(error);
    **copy = *scene;
    offers_hold(scene->offers);
    sound_cache_hold(scene->sounds);
    motion_cache_hold(scene->motions);
    if (scene->changes <= MOST_SHARED_CHANGES) {
        if (scene->owned) scene->owned->holds++;
        return MARBLER_OK;
    }
    const marbler_status status = own_all(*copy, error);
    if (status != MARBLER_OK) {
        marbler_scene_destroy(*copy);
        *copy = NULL;
    }
    return status;
}

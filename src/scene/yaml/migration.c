/* Keeps the meaning of the scenes that Marbler 1.1 and earlier wrote out in full: those in frames,
 * and what `marbler info` printed.
 *
 * In those releases a seed picked any key that had its default value, and such a scene lists every
 * key. Now a key that is listed is set, so read as it stands, a toy box would lose its toys.
 *
 * A listed marble that was `like` a built-in scene holds only that scene's name, and some of those
 * scenes have another marble now. */
#include "base/error.h"
#include "scene/model/marble_list.h"
#include "scene/seed/toybox.h"
#include "scene/values/value.h"
#include "scene/yaml/retired_marbles.h"
#include "scene/yaml/yaml_reader.h"

/* No one scene has a use for all of these keys, so only a full listing has them all. A full listing
 * from a later release has camera.fov_fit too. */
static bool is_early_listing(const Reader *reader) {
    static const ParamIndex ALWAYS_LISTED[] = {
        PARAM_version,         PARAM_toybox,      PARAM_marbles,     PARAM_mirror,
        PARAM_animation_still, PARAM_film_layers, PARAM_film_marble, PARAM_film_far};
    for (size_t i = 0; i < LENGTH_OF(ALWAYS_LISTED); i++) {
        if (!reader->lines_set[ALWAYS_LISTED[i]]) return false;
    }
    return !reader->lines_set[PARAM_camera_fov_fit];
}

static void leave_defaults_to_seed(marbler_scene *marble, const KeySet *pickable) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (pickable->has[i] && scene_has_default(marble, scene_param(i)))
            marble->set_by[i] = UNSET;
    }
}

/* An item cannot unset a key. Where it sets one to its default, it gets the seed's pick instead. */
static marbler_status write_picks_into_item(marbler_scene *scene, int item, const KeySet *pickable,
                                            marbler_error *error) {
    marbler_scene marble;
    scene_of_item(&marble, scene, item);
    if (!is_toy(&marble)) return MARBLER_OK;
    KeySet set_to_default = *pickable;
    for (int i = 0; i < PARAM_COUNT; i++) {
        set_to_default.has[i] = pickable->has[i] && marble.set_by[i] != UNSET &&
                                scene_has_default(&marble, scene_param(i));
        if (set_to_default.has[i]) marble.set_by[i] = UNSET;
        marble.tracks[i] = NULL; /* so that choosing the toy allocates nothing */
    }
    choose_toy(&marble, NULL);
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (!set_to_default.has[i] || scene_has_default(&marble, scene_param(i))) continue;
        Text pick;
        value_spell(&pick, scene_param(i), &marble);
        TRY(override_add(&scene->items[item], scene, &(Override){.param = i}, pick.chars, error));
    }
    return MARBLER_OK;
}

/* The item's new `like` has no built-in scene's name, so its marble is written out whole from now
 * on. */
static marbler_status restore_marble(const Reader *reader, int item) {
    marbler_scene *scene = reader->scene;
    const Override *like = override_find(scene->items[item], LIKE);
    for (size_t i = 0; like && i < LENGTH_OF(RETIRED_MARBLES); i++) {
        if (!text_equals(like->text, RETIRED_MARBLES[i].name)) continue;
        marbler_scene scratch = *scene;
        Reader inner = *reader;
        inner.scene = &scratch;
        inner.log = &scene->items[item];
        const marbler_status status = apply_like(&inner, "Marbler 1.1", RETIRED_MARBLES[i].yaml);
        scene->owned = scratch.owned;
        return status;
    }
    return MARBLER_OK;
}

marbler_status migrate_scene(Reader *reader) {
    if (!is_early_listing(reader)) return MARBLER_OK;
    marbler_scene *scene = reader->scene;
    const KeySet pickable = pickable_keys(MIX_SWIRLS);
    leave_defaults_to_seed(scene, &pickable);
    for (int item = 0; item < scene->world.marbles; item++) {
        TRY(restore_marble(reader, item));
        TRY(write_picks_into_item(scene, item, &pickable, reader->error));
    }
    return MARBLER_OK;
}

/* The largest value that a key takes, over all keyframes and marbles. A server checks its limits
 * with this before it renders. */
#include "base/error.h"
#include "scene/model/marble_list.h"
#include "scene/resolve/movement.h"
#include "scene/values/value.h"

static double number_in(Vec3 value, int index) {
    return (double[]){value.x, value.y, value.z, quaternion_unpack(value).w}[index];
}

static double largest_of(const marbler_scene *scene, const Param *param, int index) {
    if (param->type == MARBLER_SIZE) {
        const Size *size = (const Size *)((const char *)scene + param->offset);
        return index == 0 ? size->width : size->height;
    }
    if (param->type == MARBLER_SWITCH) return scene_has_on(scene, param);
    if (param->type == MARBLER_LIGHTS) return scene->world.lights;
    const Track *track = scene->tracks[param - scene_param(0)];
    double largest = number_in(value_fetch(param, scene), index);
    for (int i = 0; track && i < track->count; i++)
        largest = fmax(largest, number_in(track->keyframes[i].value, index));
    return fmin(largest, param->max);
}

/* The scene is a plain copy, so a track that is read into it is freed again here. */
static marbler_status raise_to_largest(double *largest, marbler_scene *scene, const Param *param,
                                       int index, marbler_error *error) {
    Owned *borrowed = scene->owned;
    const marbler_status status =
        scene_read_track(scene, param_index(param), &(Warnings){0}, error);
    *largest = fmax(*largest, largest_of(scene, param, index));
    owned_release(&scene->owned, borrowed);
    return status;
}

static marbler_status count_marbles(double *count, const marbler_scene *scene,
                                    marbler_error *error) {
    *count = scene_marble_count(scene);
    if (*count > MAX_MARBLES) return MARBLER_OK;
    Motion *table = NULL;
    Casting casting;
    marbler_status status = read_tracks_table(&table, scene, error);
    if (status == MARBLER_OK) status = cast_marbles(&casting, scene, table, &(Warnings){0}, error);
    if (status == MARBLER_OK) *count = casting.count;
    motion_release(table);
    return status;
}

marbler_status marbler_scene_largest(const marbler_scene *scene, const char *key, int index,
                                     double *largest, marbler_error *error) {
    NOT_NULL(error, scene, key, largest);
    marbler_scene holder;
    const Param *param = NULL;
    TRY(scene_find_key(&holder, &param, scene, key, error));
    const bool is_counted = param->type == MARBLER_SWITCH || param->type == MARBLER_MARBLES ||
                            param->type == MARBLER_LIGHTS;
    if (index < 0 || index >= numbers_in(param) + is_counted)
        return BAD_INPUT(error, "%s has no number %d", param->key, index);
    if (param->type == MARBLER_MARBLES) return count_marbles(largest, scene, error);

    const int items =
        marbler_param_is_of_a_marble(param) && !*holder.label ? scene->world.marbles : 0;
    double found = -INFINITY;
    const Track *shared = scene->tracks[param_index(param)];
    bool has_read_shared =
        items == 0 || scene->world.scatter || scene->world.tracks_csv.keyword == FROM_FILE;
    if (has_read_shared) TRY(raise_to_largest(&found, &holder, param, index, error));
    for (int i = 0; i < items; i++) {
        scene_of_item(&holder, scene, i);
        /* The scene's own track may be a long table, so it is read for only one of the marbles. */
        const bool is_shared = shared && holder.tracks[param_index(param)] == shared;
        if (is_shared && has_read_shared) continue;
        has_read_shared |= is_shared;
        TRY(raise_to_largest(&found, &holder, param, index, error));
    }
    *largest = found;
    return MARBLER_OK;
}

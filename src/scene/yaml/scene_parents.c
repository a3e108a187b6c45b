/* Scenes that name other scenes. All is worked out as they are read, so a frame stores the whole.
 */
#include "scene/model/file_names.h"
#include "scene/yaml/scene_yaml.h"

#include "base/error.h"
#include "scene/model/marble_list.h"
#include "scene/values/value.h"

#include <stdio.h>

enum { MAX_ANCESTORS = 8 };

marbler_status scene_note_parent(marbler_scene *scene, const char *path, marbler_error *error) {
    for (const Override *each = scene->parents; each; each = each->earlier) {
        if (strcmp(each->text, path) == 0) return MARBLER_OK;
    }
    return override_add(&scene->parents, scene, &(Override){.param = LIKE}, path, error);
}

/* A built-in name comes before a file, as an image's keyword does. */
marbler_status scene_extend(marbler_scene *scene, const char *name, const SceneSource *namer,
                            marbler_error *error) {
    if (!name || !*name || strlen(name) >= MAX_TEXT)
        return BAD_INPUT(error, "expected a built-in scene or a scene's file");
    const char *built_in = marbler_built_in_text(name);
    SceneSource source = {built_in, built_in ? strlen(built_in) : 0, .is_built_in = built_in,
                          .path = name, namer};
    if (built_in) return scene_apply_source(scene, source, error);

    Text path;
    stpcpy(path.chars, name);
    TRY(resolve_path(&path, scene, namer->folder, error));
    if (file_stamp(path.chars) == 0)
        return BAD_INPUT(error, "'%.300s' is neither a file nor a built-in scene%s", path.chars,
                         did_you_mean(name, built_in_nearest(name).name).chars);
    int depth = 0;
    for (const SceneSource *each = namer; each; each = each->namer) {
        if (each->path && !each->is_built_in && are_one_file(each->path, path.chars))
            return BAD_INPUT(error, "'%.300s' leads back to itself, in a cycle", path.chars);
        if (++depth > MAX_ANCESTORS)
            return BAD_INPUT(error, "scenes name one another at most %d deep", MAX_ANCESTORS);
    }
    TRY(scene_note_parent(scene, path.chars, error));
    char *text = NULL;
    marbler_status status = scene_read_file(path.chars, &text, &source.length, error);
    source.text = text;
    source.path = path.chars;
    if (status == MARBLER_OK) status = scene_apply_source(scene, source, error);
    free(text);
    return status;
}

/* One marble, or the world, at each end of a transition. */
typedef struct {
    marbler_scene from, to;
} Ends;

static bool are_alike(const Track *a, const Track *b) {
    if (!a || !b) return a == b;
    const size_t start = offsetof(Track, source);
    return a->count == b->count && memcmp((const char *)a + start, (const char *)b + start,
                                          track_size(a->count) - start) == 0;
}

/* `item` is -1 for the scene's own keys. */
static marbler_status ease_keys(marbler_scene *scene, const Ends *ends, int item,
                                Transition transition, marbler_error *error) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i);
        if ((item >= 0 && !marbler_param_is_of_a_marble(param)) || is_of_the_run(param) ||
            !scene_uses(&ends->from, param))
            continue;
        Text from, to;
        value_spell(&from, param, &ends->from);
        value_spell(&to, param, &ends->to);
        const Track *own = ends->from.tracks[i], *other = ends->to.tracks[i];
        if (are_alike(own, other) && (own || strcmp(from.chars, to.chars) == 0)) continue;
        if (own || other || !marbler_param_can_change(param) || text_equals(from.chars, "auto") ||
            text_equals(to.chars, "auto"))
            return BAD_INPUT(error, "%s%s differs between the two, and %s; give both the same",
                             ends->from.label, param->key,
                             own || other ? "changes with time already"
                                          : "cannot change by degrees");
        char key[2 * MAX_NAME], start[MAX_NAME], end[MAX_NAME], keyframes[MAX_TEXT];
        snprintf(key, sizeof key, "marbles.%d.%s", item, param->key);
        text_write_number(start, transition.start, false);
        text_write_number(end, transition.end, false);
        snprintf(keyframes, sizeof keyframes, "{ease: %s, %s: '%.200s', %s: '%.200s'}",
                 EASE_NAMES[transition.ease], start, from.chars, end, to.chars);
        TRY(marbler_scene_set(scene, item < 0 ? param->key : key, keyframes, error));
    }
    return MARBLER_OK;
}

static marbler_status ease(marbler_scene *scene, const marbler_scene *target, Ends *ends,
                           Transition transition, marbler_error *error) {
    if (scene->world.marbles != target->world.marbles)
        return BAD_INPUT(error, "this scene lists %d marbles, and that one %d",
                         scene->world.marbles, target->world.marbles);
    for (const Override *each = target->parents; each; each = each->earlier)
        TRY(scene_note_parent(scene, each->text, error));
    for (int item = scene->world.marbles; item-- > 0;) {
        scene_of_item(&ends->from, scene, item);
        scene_of_item(&ends->to, target, item);
        TRY(ease_keys(scene, ends, item, transition, error));
    }
    ends->from = *scene;
    ends->to = *target;
    return ease_keys(scene, ends, -1, transition, error);
}

marbler_status scene_ease_to(marbler_scene *scene, const char *name, Transition transition,
                             const SceneSource *namer, marbler_error *error) {
    marbler_scene *target = NULL;
    Ends *ends = malloc(sizeof *ends);
    marbler_status status = ends ? scene_create_beside(&target, scene, error) : NO_MEMORY(error);
    if (status == MARBLER_OK) status = scene_extend(target, name, namer, error);
    if (status == MARBLER_OK) status = ease(scene, target, ends, transition, error);
    marbler_scene_destroy(target);
    free(ends);
    return status;
}

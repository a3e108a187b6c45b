/* Builds a listed marble by replaying its item's overrides over the scene. */
#include "scene/model/marble_list.h"

#include "base/error.h"
#include "scene/values/value.h"

#include <stdio.h>

marbler_status override_add(const Override **log, marbler_scene *scene, const Override *model,
                            const char *text, marbler_error *error) {
    Override *override = malloc(sizeof *override + strlen(text) + 1);
    if (!override) return NO_MEMORY(error);
    *override = *model;
    override->earlier = *log;
    stpcpy(override->text, text);
    owned_adopt(&scene->owned, &override->owned);
    *log = override;
    return MARBLER_OK;
}

const Override *override_find(const Override *log, int param) {
    while (log && log->param != param) log = log->earlier;
    return log;
}

/* Applies the newest override of each key. They go in the order in which they were set, since
 * setting a key switches its parents on. */
static void replay(marbler_scene *marble, const Override *log) {
    const Override *latest[PARAM_COUNT];
    bool is_set[PARAM_COUNT] = {0};
    int count = 0;
    for (; log; log = log->earlier) {
        if (log->param == LIKE || is_set[log->param]) continue;
        is_set[log->param] = true;
        latest[count++] = log;
    }
    while (count > 0) {
        const Override *override = latest[--count];
        if (override->track) {
            scene_follow(marble, scene_param(override->param), override->track);
        } else {
            scene_assign(marble, scene_param(override->param), override->text, NULL, NULL);
        }
        marble->lines[override->param] = override->line;
    }
}

struct PlainMarble {
    Owned owned;
    MarbleParams params;
};

marbler_status keep_plain_marble(marbler_scene *scene, marbler_error *error) {
    if (scene->plain) return MARBLER_OK;
    PlainMarble *plain = malloc(sizeof *plain);
    if (!plain) return NO_MEMORY(error);
    marbler_scene defaults = {0};
    param_set_defaults(scene_params(), &defaults, NULL);
    plain->params = defaults.marble;
    owned_adopt(&scene->owned, &plain->owned);
    scene->plain = plain;
    return MARBLER_OK;
}

static void forget(marbler_scene *marble, int param) {
    marble->tracks[param] = NULL;
    marble->set_by[param] = UNSET;
    marble->lines[param] = 0;
}

static void start_like(marbler_scene *marble, const Override *inherited) {
    marble->marble = marble->plain->params;
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (marbler_param_is_of_a_marble(scene_param(i))) forget(marble, i);
    }
    replay(marble, inherited);
    scene_end_layer(marble, SET_BY_BUILT_IN);
}

void scene_begin_item(marbler_scene *marble, int item) {
    snprintf(marble->label, sizeof marble->label, "marbles.%d: ", item % MAX_MARBLES);
    scene_end_layer(marble, SET_EARLIER);
}

void scene_of_item(marbler_scene *marble, const marbler_scene *scene, int item) {
    const Override *like = override_find(scene->items[item], LIKE);
    *marble = *scene;
    scene_begin_item(marble, item);
    if (like) start_like(marble, like->inherited);
    replay(marble, scene->items[item]);
}

void scene_under_item(marbler_scene *marble, const marbler_scene *scene, int item) {
    const Override *like = override_find(scene->items[item], LIKE);
    *marble = *scene;
    if (like) {
        start_like(marble, marbler_built_in_text(like->text) ? like->inherited : NULL);
        return;
    }
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i);
        if (!marbler_param_is_of_a_marble(param) || scene_uses(scene, param)) continue;
        value_parse(param, param->default_value, marble, NULL);
        forget(marble, i);
    }
}

const char *key_in_item(const char *key, int *item) {
    const char *digits = text_after(key, "marbles.");
    const size_t length = digits ? strspn(digits, "0123456789") : 0;
    if (length == 0 || length > 8 || (digits[length] && digits[length] != '.')) return NULL;
    *item = (int)strtol(digits, NULL, 10);
    return digits + length + (digits[length] == '.');
}

marbler_status check_item(const marbler_scene *scene, int item, marbler_error *error) {
    if (item < scene->world.marbles) return MARBLER_OK;
    return BAD_INPUT(error, "there is no marbles.%d: the list has %d, counted from 0", item,
                     scene->world.marbles);
}

marbler_status scene_find_key(marbler_scene *holder, const Param **param,
                              const marbler_scene *scene, const char *key, marbler_error *error) {
    int item = 0;
    const char *rest = key_in_item(key, &item);
    *param = param_find(scene_params(), rest ? rest : key);
    if (!*param) return param_refuse_key(scene_params(), rest ? rest : key, error);
    if (!rest) {
        *holder = *scene;
        return MARBLER_OK;
    }
    TRY(check_item(scene, item, error));
    scene_of_item(holder, scene, item);
    return MARBLER_OK;
}

int scene_marble_count(const marbler_scene *scene) {
    return max_int(scene->world.marbles + scene->world.scatter * scene->world.scatter_count, 1);
}

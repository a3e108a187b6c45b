/* Builds the JSON that the page reads: the catalogue of keys, and a scene's present values. */
#include "preview/documents.h"

#include "base/error.h"
#include "base/path.h"

#include <stdlib.h>

static const char *const TYPE_NAMES[] = {
    [MARBLER_WHOLE] = "whole",    [MARBLER_REAL] = "real",           [MARBLER_SWITCH] = "switch",
    [MARBLER_CHOICE] = "choice",  [MARBLER_VECTOR] = "vector",       [MARBLER_SIZE] = "size",
    [MARBLER_COLOR] = "color",    [MARBLER_COLOR_OR_AUTO] = "color", [MARBLER_STOPS] = "stops",
    [MARBLER_LAMPS] = "list",     [MARBLER_TEXT] = "text",           [MARBLER_IMAGE] = "image",
    [MARBLER_COLORS] = "colors",  [MARBLER_SPHERES] = "list",        [MARBLER_PAIR] = "vector",
    [MARBLER_CHOICES] = "list",   [MARBLER_MARBLES] = "marbles",     [MARBLER_LIGHTS] = "list",
    [MARBLER_ROTATION] = "vector"};

static json_t *param_json(const marbler_param *param) {
    json_t *choices = json_array();
    for (const char *const *choice = param->choices; *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    return json_pack(
        "{ss ss ss ss so so so ss? sb sb sb}", "key", param->key, "type", TYPE_NAMES[param->type],
        "default", param->default_value, "meaning", param->meaning, "min", json_figure(param->min),
        "max", json_figure(param->max), "choices", choices, "needs", param->needs, "can_change",
        marbler_param_can_change(param), "of_marble", marbler_param_is_of_a_marble(param),
        "suits_image", param->image_default != NULL);
}

json_t *catalogue_json(const SceneSpec *served) {
    json_t *params = json_array(), *scenes = json_array();
    for (size_t i = 0; marbler_param_at(i); i++)
        json_array_append_new(params, param_json(marbler_param_at(i)));
    for (size_t i = 0; marbler_built_in_name(i); i++)
        json_array_append_new(scenes, json_string(marbler_built_in_name(i)));
    const char *name = served->name ? served->name : "default";
    const bool is_built_in = served->count == 0 && !(served->name && file_exists(name));
    return json_pack("{so sb so so}", "served", json_text(path_name(name)), "is_built_in",
                     is_built_in, "params", params, "scenes", scenes);
}

static json_t *value_json(const marbler_scene *scene, const char *key) {
    char *value = NULL;
    json_t *json =
        marbler_scene_get(scene, key, &value, NULL) == MARBLER_OK ? json_text(value) : NULL;
    free(value);
    return json;
}

/* `item` is -1 for the scene's own. */
static json_t *item_value_json(const marbler_scene *scene, int item, const marbler_param *param) {
    char key[2 * MAX_KEY];
    snprintf(key, sizeof key, "marbles.%d.%s", item, param->key);
    return value_json(scene, item >= 0 && marbler_param_is_of_a_marble(param) ? key : param->key);
}

static json_t *values_json(const marbler_scene *scene, int item) {
    json_t *values = json_object();
    const marbler_param *param = NULL;
    for (size_t i = 0; values && (param = marbler_param_at(i)); i++) {
        if (json_object_set_new(values, param->key, item_value_json(scene, item, param)) == 0)
            continue;
        json_decref(values);
        values = NULL;
    }
    return values;
}

static json_t *items_json(const marbler_scene *scene) {
    json_t *items = json_array();
    char key[MAX_KEY];
    do {
        snprintf(key, sizeof key, "marbles.%zu", json_array_size(items));
    } while (json_array_append_new(items, value_json(scene, key)) == 0);
    return items;
}

/* Lengths in the picture are in shares of its height. */
static json_t *places_json(const marbler_scene *scene, int frame, int count) {
    double height = 1;
    marbler_place places[MAX_SERVED_MARBLES];
    marbler_scene_largest(scene, "film.size", 1, &height, NULL);
    json_t *json = json_array();
    if (marbler_scene_locate(scene, frame, places, count, NULL) != MARBLER_OK) return json;
    for (const marbler_place *at = places; at < places + count; at++)
        json_array_append_new(
            json,
            json_pack("{sf sf sf sf sf s[fff] s[fff] s[fff] sf}", "x", at->x / height, "y",
                      at->y / height, "radius", at->radius / height, "depth", at->depth, "height",
                      at->pixel * height, "right", at->right[0], at->right[1], at->right[2], "up",
                      at->up[0], at->up[1], at->up[2], "centre", at->centre[0], at->centre[1],
                      at->centre[2], "size", at->radius * at->pixel));
    return json;
}

/* What is gathered from the marbles at one frame. */
typedef struct {
    const marbler_scene *scene;
    int listed, picked;
    const marbler_param *asked[MAX_SETTINGS]; /* the keys that are wanted of every marble */
    int asked_count;
    json_t *now, *marbles;
} Census;

static void ask_for_keys(Census *census, const char *list) {
    for (size_t length = 0; *list && census->asked_count < MAX_SETTINGS;
         list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        char key[MAX_KEY];
        snprintf(key, sizeof key, "%.*s", (int)length, list);
        const marbler_param *param = param_named(key);
        if (param) census->asked[census->asked_count++] = param;
    }
}

/* A still has the toy that was picked and `toybox` off, so that key is read from the scene. */
static void count_marble(const marbler_scene *still, int marble, void *user) {
    Census *census = user;
    if (marble >= MAX_SERVED_MARBLES) return;
    if (marble == census->picked) census->now = values_json(still, -1);
    json_t *own = json_object();
    for (int i = 0; i < census->asked_count; i++) {
        const marbler_param *param = census->asked[i];
        json_object_set_new(
            own, param->key,
            strcmp(param->key, "toybox") == 0
                ? item_value_json(census->scene, marble < census->listed ? marble : -1, param)
                : value_json(still, param->key));
    }
    json_array_append_new(census->marbles, own);
}

/* "values" are the keys as they were set. "now" has them as the renderer gets them at the frame,
 * for the picked marble or else the first, and "marbles" has some of those for every marble. If the
 * scene cannot be resolved, only the first are there. They still show the user what to mend. */
json_t *state_json(const marbler_scene *scene, const Query *query) {
    json_t *items = items_json(scene);
    Census census = {scene, (int)json_array_size(items), query->item, .marbles = json_array()};
    ask_for_keys(&census, query->each ? query->each : "");
    double count = 0;
    marbler_scene_largest(scene, "marbles", 0, &count, NULL);
    if (query->frame_text && count <= MAX_SERVED_MARBLES)
        marbler_scene_list_marbles(scene, query->frame, count_marble, &census, NULL);
    const int item = query->has_item && query->item < census.listed ? query->item : -1,
              found = (int)json_array_size(census.marbles);
    return json_pack("{so so sb so* so so*}", "values", values_json(scene, item), "items", items,
                     "has_files", marbler_scene_file(scene, 0) != NULL, "now", census.now,
                     "marbles", census.marbles, "places",
                     found > 0 ? places_json(scene, query->frame, found) : NULL);
}

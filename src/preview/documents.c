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
    return json_pack("{so so so}", "served", json_text(served->name ? path_name(served->name) : ""),
                     "params", params, "scenes", scenes);
}

static json_t *value_json(const marbler_scene *scene, const char *key) {
    char *value = NULL;
    json_t *json =
        marbler_scene_get(scene, key, &value, NULL) == MARBLER_OK ? json_text(value) : NULL;
    free(value);
    return json;
}

/* `item` is -1 for the scene's own. */
static json_t *values_json(const marbler_scene *scene, int item) {
    json_t *values = json_object();
    const marbler_param *param = NULL;
    for (size_t i = 0; values && (param = marbler_param_at(i)); i++) {
        char key[2 * MAX_KEY];
        snprintf(key, sizeof key, "marbles.%d.%s", item, param->key);
        const bool is_of_item = item >= 0 && marbler_param_is_of_a_marble(param);
        if (json_object_set_new(values, param->key,
                                value_json(scene, is_of_item ? key : param->key)) == 0)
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
static json_t *places_json(const marbler_scene *scene, int frame) {
    double count = 0, height = 1;
    marbler_place places[MAX_SERVED_MARBLES];
    marbler_scene_largest(scene, "marbles", 0, &count, NULL);
    marbler_scene_largest(scene, "film.size", 1, &height, NULL);
    json_t *json = json_array();
    if (marbler_scene_locate(scene, frame, places, (int)count, NULL) != MARBLER_OK) return json;
    for (const marbler_place *at = places; at < places + (int)count; at++)
        json_array_append_new(
            json,
            json_pack("{sf sf sf sf sf s[fff] s[fff] s[fff] sf}", "x", at->x / height, "y",
                      at->y / height, "radius", at->radius / height, "depth", at->depth, "height",
                      at->pixel * height, "right", at->right[0], at->right[1], at->right[2], "up",
                      at->up[0], at->up[1], at->up[2], "centre", at->centre[0], at->centre[1],
                      at->centre[2], "size", at->radius * at->pixel));
    return json;
}

/* If the scene cannot be resolved, "now" and "places" are left out. Its values still show the user
 * what to mend. */
json_t *state_json(const marbler_scene *scene, const Query *query) {
    json_t *items = items_json(scene);
    const int item =
        query->has_marble && (size_t)query->marble < json_array_size(items) ? query->marble : -1;
    double count = 0;
    marbler_scene_largest(scene, "marbles", 0, &count, NULL);
    marbler_scene *still = NULL;
    if (query->frame_text && count <= MAX_SERVED_MARBLES)
        marbler_scene_at(scene, query->frame, item, &still, NULL);
    json_t *state = json_pack("{so so sb so* so*}", "values", values_json(scene, item), "items",
                              items, "has_files", marbler_scene_file(scene, 0) != NULL, "now",
                              still ? values_json(still, -1) : NULL, "places",
                              still ? places_json(scene, query->frame) : NULL);
    marbler_scene_destroy(still);
    return state;
}

#include "preview/documents.h"

#include "base/error.h"
#include "base/memory_file.h"
#include "base/path.h"
#include "client/escape.h"

#include <stdlib.h>

static const char *const TYPE_NAMES[] = {
    [MARBLER_WHOLE] = "whole",   [MARBLER_REAL] = "real",           [MARBLER_SWITCH] = "switch",
    [MARBLER_CHOICE] = "choice", [MARBLER_VECTOR] = "vector",       [MARBLER_SIZE] = "size",
    [MARBLER_COLOR] = "color",   [MARBLER_COLOR_OR_AUTO] = "color", [MARBLER_STOPS] = "list",
    [MARBLER_LAMPS] = "list",    [MARBLER_TEXT] = "text",           [MARBLER_IMAGE] = "image",
    [MARBLER_COLORS] = "list",   [MARBLER_SPHERES] = "list",        [MARBLER_PAIR] = "vector",
    [MARBLER_CHOICES] = "list",  [MARBLER_MARBLES] = "marbles"};

static json_t *param_json(const marbler_param *param) {
    json_t *choices = json_array();
    for (const char *const *choice = param->choices; *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    return json_pack("{ss ss ss ss so so so ss?}", "key", param->key, "type",
                     TYPE_NAMES[param->type], "default", param->default_value, "meaning",
                     param->meaning, "min", json_figure(param->min), "max", json_figure(param->max),
                     "choices", choices, "needs", param->needs);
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

static json_t *command_json(const SceneSpec *served, const SceneSpec *asked) {
    MemoryFile words;
    char *command = NULL;
    if (memory_file_open(&words, NULL) != MARBLER_OK) return NULL;
    spec_put_command(words.stream, asked->name ? asked : served);
    for (int i = 0; !asked->name && i < asked->count; i++)
        put_setting(words.stream, asked->settings[i].key, asked->settings[i].value);
    json_t *json =
        memory_file_close(&words, &command, NULL) == MARBLER_OK ? json_text(command) : NULL;
    free(command);
    return json;
}

json_t *state_json(const marbler_scene *scene, const SceneSpec *served, const SceneSpec *asked) {
    json_t *values = json_object();
    for (size_t i = 0; values && marbler_param_at(i); i++) {
        char *value = NULL;
        const char *key = marbler_param_at(i)->key;
        if (marbler_scene_get(scene, key, &value, NULL) != MARBLER_OK ||
            json_object_set_new(values, key, json_text(value)) != 0) {
            json_decref(values);
            values = NULL;
        }
        free(value);
    }
    return json_pack("{so so}", "command", command_json(served, asked), "values", values);
}

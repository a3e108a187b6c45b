/* Walks a scene's YAML and sets each key that it finds: first `version` and `extends`, then the
 * scene's own keys, and last `ease_to`. */
#include "scene/yaml/scene_yaml.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/model/input_files.h"
#include "scene/model/light_list.h"
#include "scene/model/marble_list.h"
#include "scene/model/timeline.h"
#include "scene/values/value.h"
#include "scene/yaml/yaml_reader.h"

static marbler_status apply_value(Reader *reader, const Param *param, const yaml_node_t *node) {
    size_t *line_set = &reader->lines_set[param - scene_params().params];
    if (*line_set) {
        return BAD_INPUT(reader->error, "%s: duplicate key, already set on line %zu", param->key,
                         *line_set);
    }
    *line_set = reader->line;
    if (param->type == MARBLER_MARBLES && node->type == YAML_SEQUENCE_NODE)
        return apply_list(reader, node);
    if (param_index(param) == PARAM_decal && node->type == YAML_SEQUENCE_NODE)
        return apply_decals(reader, node);
    if (param->type == MARBLER_LIGHTS) {
        TRY(check_lights_unset(reader));
        if (node->type == YAML_SEQUENCE_NODE) return apply_lights(reader, node);
    }
    if (node->type == YAML_MAPPING_NODE && marbler_param_can_change(param)) {
        TRY(apply_track(reader, param, node));
    } else {
        TRY(assign_node(reader->scene, reader, param, node));
        if (reader->is_file) TRY(input_check_name(reader->scene, param, reader->error));
    }
    return log_setting(reader, param);
}

static marbler_status apply_pair(Reader *reader, const char *group, const yaml_node_pair_t *first,
                                 const yaml_node_pair_t *pair) {
    const char *name = NULL;
    TRY(enter_pair(reader, &name, group, first, pair));
    if (!*group && text_equals(name, "$schema")) return MARBLER_OK; /* it is for editors */
    if (!*group && !reader->log && (text_equals(name, "extends") || text_equals(name, "ease_to")))
        return MARBLER_OK;
    char key[2 * MAX_NAME];
    snprintf(key, sizeof key, "%s%s%s", group, *group ? "." : "", name);
    return apply_node(reader, key, node_at(reader, pair->value));
}

/* Only known groups are entered, so aliases cannot make this recurse without end. */
marbler_status apply_node(Reader *reader, const char *key, const yaml_node_t *node) {
    int item = 0;
    const char *in_item = key_in_item(key, &item);
    if (in_item) return apply_to_item(reader, item, in_item, node, NULL);
    if (reader->log && text_equals(key, "like")) return apply_like(reader, node_text(node), NULL);

    if (light_named(key) != NO_LIGHT) {
        TRY(log_setting(reader,
                        scene_param(PARAM_lights))); /* which refuses a listed marble's lamp */
        TRY(scene_reach_light(reader->scene, light_named(key), reader->error));
    }

    const Param *param = param_find(scene_params(), key);
    const bool is_list = param && param->type == MARBLER_LIGHTS;
    const bool is_group = !*key || (!is_list && param_first_in(scene_params(), key));
    if (is_group && node->type == YAML_MAPPING_NODE) {
        const yaml_node_pair_t *first = node->data.mapping.pairs.start;
        /* An empty mapping asks for the generator or the effect, as its keys would. */
        if (param && first == node->data.mapping.pairs.top) {
            TRY(scene_assign(reader->scene, param, param->choices[0], "", reader->error));
            TRY(log_setting(reader, param));
        }
        for (const yaml_node_pair_t *pair = first; pair < node->data.mapping.pairs.top; pair++) {
            TRY(apply_pair(reader, key, first, pair));
        }
        return MARBLER_OK;
    }
    if (param) return apply_value(reader, param, node);
    if (!is_group) return param_refuse_key(scene_params(), key, reader->error);
    if (*key && node_is_null(node)) return MARBLER_OK; /* all its keys are commented out */
    if (*key && node_text(node) && !strchr(node_text(node), ':'))
        return BAD_INPUT(reader->error, "%s is a group; expected keys nested under it, such as %s",
                         key, param_first_in(scene_params(), key)->key);
    return BAD_INPUT(reader->error, "%s%sexpected keys written as 'name: value', with the space",
                     key, *key ? ": " : "");
}

/* The value of one of a mapping's keys, or NULL. It moves the reader to that line. */
static const yaml_node_t *value_in(Reader *reader, const yaml_node_t *mapping, const char *key) {
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         mapping->type == YAML_MAPPING_NODE && pair < mapping->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = node_at(reader, pair->key);
        if (!node_text(name) || !text_equals(node_text(name), key)) continue;
        reader->line = node_line(name);
        return node_at(reader, pair->value);
    }
    return NULL;
}

typedef struct {
    Text scene;
    double start, end;
    int ease;
} TransitionKeys;

static const Param TRANSITION_PARAMS[] = {
    PARAM_ROW(TransitionKeys, scene, "scene", TEXT, "default", ""),
    PARAM_ROW(TransitionKeys, start, "start", REAL(0, 1e6), "0", ""),
    PARAM_ROW(TransitionKeys, end, "end", REAL(0, 1e6), "1", ""),
    PARAM_ROW(TransitionKeys, ease, "ease",
              CHOICE("linear", "smooth", "in", "out", "spring", "step"), "smooth", "")};

/* `ease_to: NAME`, or {scene: NAME, start: 0, end: 1, ease: smooth}. */
static marbler_status apply_transition(Reader *reader, const yaml_node_t *node) {
    const ParamTable table = {TRANSITION_PARAMS, LENGTH_OF(TRANSITION_PARAMS)};
    TransitionKeys keys;
    TRY(param_set_defaults(table, &keys, reader->error));
    keys.end = -1;
    snprintf(keys.scene.chars, MAX_TEXT, "%s", node_text(node) ? node_text(node) : "");
    const yaml_node_pair_t *first = node->data.mapping.pairs.start;
    for (const yaml_node_pair_t *pair = first;
         node->type == YAML_MAPPING_NODE && pair < node->data.mapping.pairs.top; pair++) {
        const char *name = NULL, *value = node_text(node_at(reader, pair->value));
        TRY(enter_pair(reader, &name, "", first, pair));
        if (!param_find(table, name))
            return BAD_INPUT(reader->error, "expected scene, start, end or ease, got '%.100s'",
                             name);
        TRY(value_parse(param_find(table, name), value ? value : "", &keys, reader->error));
    }
    if (keys.end < 0) keys.end = keys.start + 1;
    if (keys.end <= keys.start)
        return BAD_INPUT(reader->error, "its end must come after its start");
    return scene_ease_to(reader->scene, keys.scene.chars,
                         (Transition){keys.start, keys.end, (Ease)keys.ease}, reader->source,
                         reader->error);
}

static marbler_status under_key(marbler_status status, const char *key, marbler_error *error) {
    if (status != MARBLER_OK) error_prefix(error, "%s: ", key);
    return status;
}

/* A newer format's keys would be unknown here, so its version is the first thing to read. */
static marbler_status apply_scene(Reader *reader, const yaml_node_t *root) {
    marbler_scene *scene = reader->scene;
    const SceneSource *source = reader->source;
    const yaml_node_t *node = value_in(reader, root, "version");
    if (node && node_text(node))
        TRY(scene_assign(scene, scene_param(PARAM_version), node_text(node), "", reader->error));
    node = value_in(reader, root, "extends");
    if (node)
        TRY(under_key(scene_extend(scene, node_text(node), source, reader->error), "extends",
                      reader->error));

    scene_end_layer(scene, SET_EARLIER);
    TRY(apply_node(reader, "", root));
    TRY(migrate_scene(reader));
    node = value_in(reader, root, "ease_to");
    if (node) TRY(under_key(apply_transition(reader, node), "ease_to", reader->error));
    scene_end_layer(scene, source->is_built_in ? SET_BY_BUILT_IN : SET_EARLIER);
    if (source->is_file && !source->is_built_in && !source->namer)
        memcpy(scene->lines, reader->lines_set, sizeof scene->lines);
    return MARBLER_OK;
}

marbler_status scene_apply_yaml(marbler_scene *scene, const SceneSource *source, size_t *line,
                                marbler_error *error) {
    Reader reader = {.scene = scene,
                     .folder = source->folder,
                     .is_file = source->is_file,
                     .error = error,
                     .source = source,
                     .room = &(size_t){LIST_BYTES}};
    TRY(document_parse(&reader.document, source->text, source->length, line, error));
    const yaml_node_t *root = yaml_document_get_root_node(&reader.document);
    reader.line = node_line(root);
    marbler_status status =
        *source->key ? apply_node(&reader, source->key, root) : apply_scene(&reader, root);
    if (status == MARBLER_OK && !source->namer) {
        if (reader.lines_set[PARAM_camera_position])
            reader.line = reader.lines_set[PARAM_camera_position];
        status = scene_check_camera(scene, error);
    }
    *line = reader.line;
    yaml_document_delete(&reader.document);
    return status;
}

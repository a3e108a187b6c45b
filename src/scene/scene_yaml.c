#include "scene/scene_yaml.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/input_files.h"
#include "scene/marble_list.h"
#include "scene/timeline.h"
#include "scene/yaml_reader.h"

static marbler_status apply_value(Reader *reader, const Param *param, const yaml_node_t *node) {
    size_t *line_set = &reader->lines_set[param - scene_params().params];
    if (*line_set) {
        return BAD_INPUT(reader->error, "%s: duplicate key, already set on line %zu", param->key,
                         *line_set);
    }
    *line_set = reader->line;
    if (param->type == MARBLER_MARBLES && node->type == YAML_SEQUENCE_NODE)
        return apply_list(reader, node);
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
    char key[2 * MAX_NAME];
    snprintf(key, sizeof key, "%s%s%s", group, *group ? "." : "", name);
    return apply_node(reader, key, node_at(reader, pair->value));
}

/* Only known groups are entered, so aliases cannot make this recurse without end. */
marbler_status apply_node(Reader *reader, const char *key, const yaml_node_t *node) {
    int item = 0;
    const char *in_item = key_in_item(key, &item);
    if (in_item) return apply_to_item(reader, item, in_item, node, NULL);
    if (reader->log && !reader->is_likeness && text_equals(key, "like"))
        return apply_like(reader, node_text(node));

    const Param *param = param_find(scene_params(), key);
    const bool is_group = !*key || param_first_in(scene_params(), key);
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

/* A newer format's keys would be unknown here, and its version is the better thing to say. */
static marbler_status check_version(Reader *reader, const yaml_node_t *root) {
    if (root->type != YAML_MAPPING_NODE) return MARBLER_OK;
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = node_at(reader, pair->key);
        const char *value = node_text(node_at(reader, pair->value));
        if (!node_text(name) || !text_equals(node_text(name), "version") || !value) continue;
        reader->line = node_line(name);
        return scene_assign(reader->scene, scene_param(PARAM_version), value, "", reader->error);
    }
    return MARBLER_OK;
}

marbler_status scene_apply_yaml(marbler_scene *scene, const SceneSource *source, size_t *line,
                                marbler_error *error) {
    Reader reader = {.scene = scene,
                     .folder = source->folder,
                     .is_file = source->is_file,
                     .error = error,
                     .room = &(size_t){LIST_BYTES}};
    TRY(document_parse(&reader.document, source->text, source->length, line, error));
    const yaml_node_t *root = yaml_document_get_root_node(&reader.document);
    reader.line = node_line(root);
    if (!*source->key) scene_end_layer(scene, SET_EARLIER);
    marbler_status status = check_version(&reader, root);
    if (status == MARBLER_OK) status = apply_node(&reader, source->key, root);
    if (status == MARBLER_OK) {
        reader.line = reader.lines_set[PARAM_camera_position];
        status = scene_check_camera(scene, error);
    }
    if (!*source->key) scene_end_layer(scene, source->is_built_in ? SET_BY_BUILT_IN : SET_EARLIER);
    if (source->is_file && !source->is_built_in)
        memcpy(scene->lines, reader.lines_set, sizeof scene->lines);
    *line = reader.line;
    yaml_document_delete(&reader.document);
    return status;
}

#include "scene/scene_yaml.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/value.h"
#include "scene/yaml_document.h"

#include <stdlib.h>

typedef struct {
    marbler_scene *scene;
    yaml_document_t document;
    const char *folder;
    size_t *lines_set; /* for each parameter, where it was set, or 0 */
    size_t line;
    marbler_error *error;
} Reader;

static const char *text_of(const yaml_node_t *node) {
    const bool is_text = node->type == YAML_SCALAR_NODE &&
                         strlen((char *)node->data.scalar.value) == node->data.scalar.length;
    return is_text ? (const char *)node->data.scalar.value : NULL;
}

static bool is_null(const yaml_node_t *node) {
    const char *text = text_of(node);
    return text && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!*text || text_equals(text, "~") || text_equals(text, "null"));
}

static yaml_node_t *node_at(Reader *reader, int index) {
    return yaml_document_get_node(&reader->document, index);
}

static bool append(Text *text, const char *more) {
    const size_t used = strlen(text->chars);
    return used + (size_t)snprintf(text->chars + used, MAX_TEXT - used, "%s", more) < MAX_TEXT;
}

/* Writes a list as "[a, b, c]". Items that touch in the file touch here too, so that the value's
 * parser can tell a decimal comma. Returns what is wrong with the list, or NULL. */
static const char *spell(Reader *reader, const yaml_node_t *node, Text *spelt, int depth) {
    static const char OTHER[] = "a list of something else";
    const char *text = text_of(node);
    if (text && strchr(text, ',') && !strpbrk(text, "(["))
        return "an item with a comma; write a decimal point";
    if (text && !*text) return "an empty item; a # starts a comment unless it is in quotes";
    if (text) return append(spelt, text) ? NULL : OTHER;
    if (node->type != YAML_SEQUENCE_NODE || depth == 2 || !append(spelt, "[")) return OTHER;
    const yaml_node_t *previous = NULL;
    for (const yaml_node_item_t *i = node->data.sequence.items.start;
         i < node->data.sequence.items.top; i++) {
        const yaml_node_t *item = node_at(reader, *i);
        if (previous)
            append(spelt, previous->end_mark.index + 1 == item->start_mark.index ? "," : ", ");
        const char *problem = spell(reader, item, spelt, depth + 1);
        if (problem) return problem;
        previous = item;
    }
    return append(spelt, "]") ? NULL : OTHER;
}

static marbler_status apply_list(Reader *reader, const Param *param, const yaml_node_t *list) {
    Text spelt = {""};
    const bool takes_text = param->type == TYPE_TEXT || param->type == TYPE_IMAGE;
    const char *problem = takes_text ? "a list" : spell(reader, list, &spelt, 0);
    if (problem) return value_refuse(param, problem, reader->error);
    return scene_assign(reader->scene, param, spelt.chars, reader->folder, reader->error);
}

static marbler_status apply_value(Reader *reader, const Param *param, const yaml_node_t *node) {
    size_t *line_set = &reader->lines_set[param - scene_params().params];
    if (*line_set) {
        return BAD_INPUT(reader->error, "%s: duplicate key, already set on line %zu",
                         param->about.key, *line_set);
    }
    *line_set = reader->line;
    if (node->type == YAML_SEQUENCE_NODE) return apply_list(reader, param, node);
    if (node->type == YAML_MAPPING_NODE) return value_refuse(param, "nested keys", reader->error);
    if (!text_of(node)) return value_refuse(param, "a NUL character", reader->error);
    if (is_null(node)) {
        return value_refuse(param, "nothing; a # starts a comment unless the value is in quotes",
                            reader->error);
    }
    return scene_assign(reader->scene, param, text_of(node), reader->folder, reader->error);
}

static marbler_status apply_node(Reader *reader, const char *key, const yaml_node_t *node);

/* libyaml lets a key stand twice in one mapping. */
static marbler_status check_unique(Reader *reader, const char *key, const yaml_node_pair_t *first,
                                   const yaml_node_pair_t *pair) {
    for (; first < pair; first++) {
        const yaml_node_t *earlier = node_at(reader, first->key);
        if (text_equals(text_of(earlier), text_of(node_at(reader, pair->key)))) {
            return BAD_INPUT(reader->error, "%s: duplicate key, already set on line %zu", key,
                             earlier->start_mark.line + 1);
        }
    }
    return MARBLER_OK;
}

static marbler_status apply_pair(Reader *reader, const char *group, const yaml_node_pair_t *first,
                                 const yaml_node_pair_t *pair) {
    const yaml_node_t *name_node = node_at(reader, pair->key),
                      *value = node_at(reader, pair->value);
    const char *name = text_of(name_node);
    reader->line = name_node->start_mark.line + 1;
    if (!name || !*name) return BAD_INPUT(reader->error, "expected the name of a key");
    char key[2 * MAX_NAME];
    snprintf(key, sizeof key, "%s%s%s", group, *group ? "." : "", name);
    /* Between braces, "depth: 0,6" is a depth of 0 and then a key named 6. */
    if (pair > first && is_null(value) && !name[strspn(name, "0123456789")]) {
        return BAD_INPUT(reader->error, "%s: a stray ',%.20s'; write a decimal point, not a comma",
                         text_of(node_at(reader, pair[-1].key)), name);
    }
    TRY(check_unique(reader, key, first, pair));
    return apply_node(reader, key, value);
}

/* Only known groups are entered, so aliases cannot make this recurse without end. */
static marbler_status apply_node(Reader *reader, const char *key, const yaml_node_t *node) {
    const Param *param = param_find(scene_params(), key);
    const bool is_group = !*key || param_is_group(scene_params(), key);
    if (is_group && node->type == YAML_MAPPING_NODE) {
        /* A mapping asks for the generator or the effect, even an empty one. */
        if (param) TRY(scene_assign(reader->scene, param, param->choices[0], "", reader->error));
        const yaml_node_pair_t *first = node->data.mapping.pairs.start;
        for (const yaml_node_pair_t *pair = first; pair < node->data.mapping.pairs.top; pair++) {
            TRY(apply_pair(reader, key, first, pair));
        }
        return MARBLER_OK;
    }
    if (param) return apply_value(reader, param, node);
    if (!is_group) return param_refuse_key(scene_params(), key, reader->error);
    if (*key && is_null(node)) return MARBLER_OK; /* all its keys are commented out */
    return BAD_INPUT(reader->error, "%s%sexpected keys written as 'name: value', with the space",
                     key, *key ? ": " : "");
}

/* A newer format's keys would be unknown here, and its version is the better thing to say. */
static marbler_status check_version(Reader *reader, const yaml_node_t *root) {
    if (root->type != YAML_MAPPING_NODE) return MARBLER_OK;
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = node_at(reader, pair->key);
        const char *value = text_of(node_at(reader, pair->value));
        if (!text_of(name) || !text_equals(text_of(name), "version") || !value) continue;
        reader->line = name->start_mark.line + 1;
        return scene_assign(reader->scene, param_find(scene_params(), "version"), value, "",
                            reader->error);
    }
    return MARBLER_OK;
}

marbler_status scene_apply_yaml(marbler_scene *scene, const SceneSource *source, size_t *line,
                                marbler_error *error) {
    Reader reader = {.scene = scene, .folder = source->folder, .error = error};
    TRY(document_parse(&reader.document, source->text, source->length, line, error));
    const yaml_node_t *root = yaml_document_get_root_node(&reader.document);
    reader.line = root->start_mark.line + 1;
    reader.lines_set = calloc(scene_params().count, sizeof *reader.lines_set);
    marbler_status status = reader.lines_set ? check_version(&reader, root) : NO_MEMORY(error);
    if (status == MARBLER_OK) status = apply_node(&reader, source->key, root);
    *line = reader.line;
    free(reader.lines_set);
    yaml_document_delete(&reader.document);
    return status;
}

/* Steps through a YAML mapping, and turns its scalars and lists into the text that value_parse()
 * takes. */
#include "scene/yaml/yaml_reader.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/values/value.h"

marbler_status enter_pair(Reader *reader, const char **name, const char *group,
                          const yaml_node_pair_t *first, const yaml_node_pair_t *pair) {
    *name = node_text(node_at(reader, pair->key));
    reader->line = node_line(node_at(reader, pair->key));
    if (!*name || !**name) return BAD_INPUT(reader->error, "expected the name of a key");
    /* Between braces, "depth: 0,6" is a depth of 0 and then a key named 6. */
    const yaml_node_t *value = node_at(reader, pair->value);
    if (pair > first && node_is_null(value) && !(*name)[strspn(*name, "0123456789")] &&
        node_at(reader, pair[-1].value)->end_mark.index + 1 ==
            node_at(reader, pair->key)->start_mark.index) {
        return BAD_INPUT(reader->error,
                         "%s%s%s: a stray ',%.20s'; write a decimal point, not a comma", group,
                         *group ? "." : "", node_text(node_at(reader, pair[-1].key)), *name);
    }
    /* libyaml lets a key stand twice in one mapping. */
    for (; first < pair; first++) {
        const yaml_node_t *earlier = node_at(reader, first->key);
        if (text_equals(node_text(earlier), *name)) {
            return BAD_INPUT(reader->error, "%s%s%s: duplicate key, already set on line %zu", group,
                             *group ? "." : "", *name, node_line(earlier));
        }
    }
    return MARBLER_OK;
}

static bool append(Text *text, const char *more) {
    const size_t used = strlen(text->chars);
    return used + (size_t)snprintf(text->chars + used, MAX_TEXT - used, "%s", more) < MAX_TEXT;
}

/* Writes a list as "[a, b, c]". Items that touch in the file touch here too, so that the value's
 * parser can tell a decimal comma. Returns what is wrong with the list, or NULL. */
static const char *spell(Reader *reader, const yaml_node_t *node, Text *spelt, int depth) {
    static const char OTHER[] = "a list of something else";
    const char *text = node_text(node);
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

static const char *spell_node(Reader *reader, const Param *param, const yaml_node_t *node,
                              Text *list) {
    if (node->type == YAML_MAPPING_NODE) return "nested keys";
    if (node->type == YAML_SEQUENCE_NODE) {
        const bool takes_text = param->type == MARBLER_TEXT || param->type == MARBLER_IMAGE;
        return takes_text ? "a list" : spell(reader, node, list, 0);
    }
    if (!node_text(node)) return "a NUL character";
    return node_is_null(node) ? "nothing; a # starts a comment unless the value is in quotes"
                              : NULL;
}

const char *node_spelt(Reader *reader, const Param *param, const yaml_node_t *node, Text *list) {
    return spell_node(reader, param, node, list) ? NULL
           : node_text(node)                     ? node_text(node)
                                                 : list->chars;
}

marbler_status assign_node(marbler_scene *scene, Reader *reader, const Param *param,
                           const yaml_node_t *node) {
    Text list = {""};
    const char *problem = spell_node(reader, param, node, &list);
    if (problem) return value_refuse(param, problem, reader->error);
    return scene_assign(scene, param, node_text(node) ? node_text(node) : list.chars,
                        reader->folder, reader->error);
}

/* Accepts two things that people write and libyaml does not take: text that was damaged by
 * pasting, and the merge key "<<". */
#include "scene/yaml/yaml_reader.h"

#include "base/error.h"

#define NO_BREAK_SPACE "\xc2\xa0"

static bool indents_with(const char *text, char letter) {
    return *text == letter || strstr(text, (char[]){'\n', letter, '\0'});
}

/* Tabs beside spaces have no certain width, and are left for the parser to refuse. */
void mend_pasted_text(char *text) {
    const bool has_only_tabs = !indents_with(text, ' ');
    for (char *line = text; *line; line = strchrnul(line, '\n'), line += *line == '\n') {
        if (text_after(line, "```")) *line = '#';
        for (char *at = line; has_only_tabs && *at == '\t'; at++) *at = ' ';
        bool is_indent = true;
        for (char *at = line; *at && !strchr("\n\"'", *at); at++) {
            if (text_after(at, NO_BREAK_SPACE) && (is_indent || strchr(":,", at[-1]))) {
                /* The byte that is left over goes to the line's end. */
                const size_t rest = strcspn(at + 2, "\r\n");
                memmove(at + 1, at + 2, rest);
                *at = at[rest + 1] = ' ';
            }
            is_indent &= *at == ' ' || *at == '-';
        }
    }
}

/* Limits on merging, without which merges of merges could take for ever. The first counts the
 * pairs that are compared. */
enum { MOST_MERGING = 1 << 23, DEEPEST_MERGE = 32 };

typedef struct {
    yaml_document_t *document;
    int room;
    size_t line; /* of the last merge key */
    marbler_error *error;
} Merger;

static bool has_key(Merger *merger, const yaml_node_t *mapping, const char *name) {
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         name && pair < mapping->data.mapping.pairs.top; pair++, merger->room--) {
        const char *own = node_text(yaml_document_get_node(merger->document, pair->key));
        if (own && text_equals(own, name)) return true;
    }
    return false;
}

static marbler_status merge_into(Merger *merger, int index, int depth);

static marbler_status take_pairs(Merger *merger, int to, int from, int depth) {
    yaml_document_t *document = merger->document;
    const yaml_node_t *source = yaml_document_get_node(document, from);
    if (source->type != YAML_MAPPING_NODE || from == to)
        return BAD_INPUT(merger->error, "<< takes another mapping, or a list of them");
    TRY(merge_into(merger, from, depth + 1));
    for (const yaml_node_pair_t *pair = source->data.mapping.pairs.start;
         pair < source->data.mapping.pairs.top; pair++) {
        if (--merger->room < 0) return BAD_INPUT(merger->error, "<< merges too many keys");
        if (!has_key(merger, yaml_document_get_node(document, to),
                     node_text(yaml_document_get_node(document, pair->key))) &&
            !yaml_document_append_mapping_pair(document, to, pair->key, pair->value))
            return NO_MEMORY(merger->error);
    }
    return MARBLER_OK;
}

/* The merge key is taken out before it is followed, so a cycle comes to an end. */
static marbler_status merge_into(Merger *merger, int index, int depth) {
    yaml_node_t *node = yaml_document_get_node(merger->document, index);
    if (node->type != YAML_MAPPING_NODE) return MARBLER_OK;
    if (depth > DEEPEST_MERGE) return BAD_INPUT(merger->error, "<< is nested too deep");
    for (ptrdiff_t i = 0; node->data.mapping.pairs.start + i < node->data.mapping.pairs.top; i++) {
        yaml_node_pair_t *pair = node->data.mapping.pairs.start + i;
        const yaml_node_t *key = yaml_document_get_node(merger->document, pair->key);
        if (!node_text(key) || !text_equals(node_text(key), "<<")) continue;
        const int value = pair->value;
        merger->line = node_line(key);
        memmove(pair, pair + 1, (size_t)(--node->data.mapping.pairs.top - pair) * sizeof *pair);
        i--;
        const yaml_node_t *merged = yaml_document_get_node(merger->document, value);
        const bool is_list = merged->type == YAML_SEQUENCE_NODE;
        for (const int *each = is_list ? merged->data.sequence.items.start : &value;
             each < (is_list ? merged->data.sequence.items.top : &value + 1); each++)
            TRY(take_pairs(merger, index, *each, depth));
    }
    return MARBLER_OK;
}

marbler_status merge_keys(yaml_document_t *document, size_t *line, marbler_error *error) {
    Merger merger = {document, MOST_MERGING, *line, error};
    marbler_status status = MARBLER_OK;
    for (int index = 1; status == MARBLER_OK && yaml_document_get_node(document, index); index++)
        status = merge_into(&merger, index, 0);
    *line = merger.line;
    return status;
}

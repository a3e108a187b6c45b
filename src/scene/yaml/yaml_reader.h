/* What the files of this folder share while they read one YAML document into a scene. */
#pragma once

#include "scene/yaml/scene_yaml.h"

#include <yaml.h>

/* The text must hold exactly one document. After a success, free it with yaml_document_delete().
 * After a failure, `line` says where, counted from 1. */
marbler_status document_parse(yaml_document_t *document, const char *text, size_t length,
                              size_t *line, marbler_error *error);

/* Mends a code fence round a scene, tabs that indent it, and no-break spaces that lay it out. No
 * line moves. */
void mend_pasted_text(char *text);

/* Follows every "<<". A mapping's own keys come first, and then those of earlier merges. */
marbler_status merge_keys(yaml_document_t *document, size_t *line, marbler_error *error);

/* A scalar's text. NULL for any other node, or if the text has a NUL in it. */
const char *node_text(const yaml_node_t *node);

bool node_is_null(const yaml_node_t *node);

static inline size_t node_line(const yaml_node_t *node) { return node->start_mark.line + 1; }

typedef struct {
    marbler_scene *scene;
    yaml_document_t document;
    const char *folder;
    bool is_file;
    size_t lines_set[PARAM_COUNT]; /* where each parameter was set, or 0 */
    size_t line;
    marbler_error *error;

    /* In an item of the list, the scene is a scratch copy, and what is set goes in the log. */
    const Override **log;
    const SceneSource *source;
    size_t *room; /* the bytes that the list may still take */
} Reader;

static inline const yaml_node_t *node_at(Reader *reader, int index) {
    return yaml_document_get_node(&reader->document, index);
}

/* Moves to a pair of the mapping that starts at `first`, and checks its name. */
marbler_status enter_pair(Reader *reader, const char **name, const char *group,
                          const yaml_node_pair_t *first, const yaml_node_pair_t *pair);

/* A scalar's text, or a list's in `list`, which starts empty. NULL for anything else. */
const char *node_spelt(Reader *reader, const Param *param, const yaml_node_t *node, Text *list);

/* Sets a parameter of `scene`, which need not be the reader's, from a scalar or a list. */
marbler_status assign_node(marbler_scene *scene, Reader *reader, const Param *param,
                           const yaml_node_t *node);

/* Keyframes: {ease: smooth, 0: VALUE, 2: {value: VALUE, ease: spring}}, or {csv: PATH}. */
marbler_status apply_track(Reader *reader, const Param *param, const yaml_node_t *mapping);

/* Any key with its value, or a group with its keys. An empty key is the whole scene. */
marbler_status apply_node(Reader *reader, const char *key, const yaml_node_t *node);

/* Call this after reading a whole scene. If an earlier release wrote it, this keeps its meaning. */
marbler_status migrate_scene(Reader *reader);

/* ---- The `lights` list ---- */

/* Refuses a list that would undo a lamp's key from earlier in the same document. */
marbler_status check_lights_unset(const Reader *reader);

/* Replaces the scene's lamps. */
marbler_status apply_lights(Reader *reader, const yaml_node_t *sequence);

/* ---- The `marbles` list ---- */

marbler_status apply_list(Reader *reader, const yaml_node_t *sequence);

/* Sets a key of one item, from `node` or, if that is NULL, from `text`. Naming the item after
 * the last adds one. */
marbler_status apply_to_item(Reader *reader, int item, const char *key, const yaml_node_t *node,
                             const char *text);

/* Logs what has just been set, if the reader is in an item. */
marbler_status log_setting(Reader *reader, const Param *param);

/* Starts the reader's item from the scene of that name, or else from `yaml` if that is not NULL. */
marbler_status apply_like(Reader *reader, const char *name, const char *yaml);

/* The most memory that a list may take. YAML's aliases could otherwise make a short file fill it
 * all. */
enum { LIST_BYTES = 96 << 20 };

/* In yaml_decals.c. */
marbler_status apply_decals(Reader *reader, const yaml_node_t *sequence);

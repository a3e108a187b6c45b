/* YAML text to a tree of nodes, within limits. Nothing here knows about scenes. */
#pragma once

#include <marbler/marbler.h>
#include <yaml.h>

/* The text must hold exactly one document. After a success, free it with yaml_document_delete().
 * After a failure, `line` says where, counted from 1. */
marbler_status document_parse(yaml_document_t *document, const char *text, size_t length,
                              size_t *line, marbler_error *error);

/* A scalar's text. NULL for any other node, or if the text has a NUL in it. */
const char *node_text(const yaml_node_t *node);

bool node_is_null(const yaml_node_t *node);

static inline size_t node_line(const yaml_node_t *node) { return node->start_mark.line + 1; }

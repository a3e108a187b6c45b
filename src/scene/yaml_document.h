/* YAML text to a tree of nodes, within limits. Nothing here knows about scenes. */
#pragma once

#include <marbler/marbler.h>
#include <yaml.h>

/* The text must hold exactly one document. After a success, free it with yaml_document_delete().
 * After a failure, `line` says where, counted from 1. */
marbler_status document_parse(yaml_document_t *document, const char *text, size_t length,
                              size_t *line, marbler_error *error);

/* The line that holds a byte of the text. */
size_t line_at(const char *text, size_t offset);

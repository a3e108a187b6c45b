/* Parses text into a YAML document with libyaml, and turns libyaml's errors into advice. */
#include "scene/yaml/yaml_reader.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/model/file_names.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_DEPTH = 16 };

const char *node_text(const yaml_node_t *node) {
    const bool is_text = node->type == YAML_SCALAR_NODE &&
                         strlen((char *)node->data.scalar.value) == node->data.scalar.length;
    return is_text ? (const char *)node->data.scalar.value : NULL;
}

bool node_is_null(const yaml_node_t *node) {
    const char *text = node_text(node);
    return text && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!*text || text_equals(text, "~") || text_equals(text, "null"));
}

/* libyaml reports a tab as "a character that cannot start any token". */
static bool stopped_at_tab(const yaml_parser_t *parser) {
    return parser->error == YAML_SCANNER_ERROR && *parser->buffer.pointer == '\t';
}

/* Between brackets, "#ff8800" comments the closing one out, and libyaml notices only
 * lines later. */
static const char *bare_color_in(const char *text, size_t length) {
    bool in_brackets = false;
    char before = '\0';
    for (const char *at = text; at + 1 < text + length; at++) {
        if (*at == '#' && in_brackets && before && strchr("[,:", before) &&
            isxdigit((unsigned char)at[1]))
            return at;
        in_brackets = (in_brackets && *at != '\n') || *at == '[' || *at == '{';
        if (*at != ' ') before = *at;
    }
    return NULL;
}

static marbler_status explain(const yaml_parser_t *parser, const char *text, size_t *line,
                              marbler_error *error) {
    if (parser->error == YAML_MEMORY_ERROR) return NO_MEMORY(error);
    if (parser->error == YAML_READER_ERROR) {
        *line = line_at(text, parser->problem_offset);
        return BAD_INPUT(error, "not UTF-8 text (%s); save the scene as UTF-8", parser->problem);
    }
    *line = parser->problem_mark.line + 1;
    if (stopped_at_tab(parser)) {
        return BAD_INPUT(error, "a tab is used to indent, and YAML allows only spaces");
    }
    const char *color =
        bare_color_in(text, (size_t)(parser->input.string.end - parser->input.string.start));
    if (color) {
        *line = line_at(text, (size_t)(color - text));
        return BAD_INPUT(error, "a # starts a comment unless the value is in quotes");
    }
    if (strstr(parser->problem, "escape") || strstr(parser->problem, "hexdecimal"))
        return BAD_INPUT(error, "not valid YAML: %s; " BACKSLASH_HINT, parser->problem);
    if (!parser->context) return BAD_INPUT(error, "not valid YAML: %s", parser->problem);
    return BAD_INPUT(error, "not valid YAML: %s %s that starts on line %zu", parser->problem,
                     parser->context, parser->context_mark.line + 1);
}

/* Refuses deep nesting and a second document. This looks only at libyaml's events, so it can
 * stop early: building the tree takes time that grows with the square of the depth. */
static marbler_status check_shape(yaml_parser_t *parser, const char *text, size_t *line,
                                  marbler_error *error) {
    int depth = 0, roots = 0;
    for (yaml_event_type_t type = YAML_NO_EVENT; type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) return explain(parser, text, line, error);
        type = event.type;
        *line = event.start_mark.line + 1;
        const bool opens = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        /* A last "---" with nothing after it is an empty scalar, and harmless. */
        roots += depth == 0 && (opens || (type == YAML_SCALAR_EVENT && event.data.scalar.length));
        depth += opens - (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
        yaml_event_delete(&event);
        if (depth > MAX_DEPTH) return BAD_INPUT(error, "nested past %d levels", MAX_DEPTH);
        if (roots > 1) return BAD_INPUT(error, "a second document starts here; a scene is one");
    }
    *line = 1;
    return roots ? MARBLER_OK
                 : BAD_INPUT(error, "the scene is empty; 'version: 1' alone is the default marble");
}

static bool start(yaml_parser_t *parser, const char *text, size_t length) {
    if (!yaml_parser_initialize(parser)) return false;
    yaml_parser_set_input_string(parser, (const unsigned char *)text, length);
    return true;
}

static marbler_status parse(yaml_document_t *document, const char *text, size_t length,
                            size_t *line, marbler_error *error) {
    yaml_parser_t parser;
    if (!start(&parser, text, length)) return NO_MEMORY(error);
    marbler_status status = check_shape(&parser, text, line, error);
    yaml_parser_delete(&parser);
    TRY(status);

    if (!start(&parser, text, length)) return NO_MEMORY(error);
    if (!yaml_parser_load(&parser, document)) status = explain(&parser, text, line, error);
    yaml_parser_delete(&parser);
    return status;
}

/* Reads an escape such as "\ud83d" as half of a UTF-16 surrogate pair, from the range that
 * starts at `first`. Returns its ten bits, or -1 if it is no such half. */
static long surrogate_at(const char *text, long first) {
    if (text[0] != '\\' || text[1] != 'u' || strspn(text + 2, "0123456789abcdefABCDEF") < 4)
        return -1;
    const long bits = strtol((char[]){text[2], text[3], text[4], text[5], '\0'}, NULL, 16) - first;
    return bits >= 0 && bits < 0x400 ? bits : -1;
}

/* JSON escapes an emoji as two halves, which libyaml refuses. This joins them into YAML's escape,
 * which is shorter, and returns the new length. A NUL follows the text. */
static size_t join_surrogates(char *text, size_t length) {
    char *to = text;
    bool is_quoted = false, is_escaped = false;
    for (const char *from = text; from < text + length;) {
        const long high = is_quoted && !is_escaped ? surrogate_at(from, 0xd800) : -1;
        const long low = high >= 0 ? surrogate_at(from + 6, 0xdc00) : -1;
        if (low >= 0) {
            to += snprintf(to, 12, "\\U%08lx", 0x10000 + (high << 10) + low);
            from += 12;
            continue;
        }
        is_quoted = *from != '\n' && is_quoted != (*from == '"' && !is_escaped);
        is_escaped = *from == '\\' && !is_escaped;
        *to++ = *from++;
    }
    return (size_t)(to - text);
}

marbler_status document_parse(yaml_document_t *document, const char *text, size_t length,
                              size_t *line, marbler_error *error) {
    char *copy = calloc(length + 1, 1);
    if (!copy) return NO_MEMORY(error);
    memcpy(copy, text, length);
    mend_pasted_text(copy);
    marbler_status status = parse(document, copy, join_surrogates(copy, length), line, error);
    free(copy);
    TRY(status);
    status = merge_keys(document, line, error);
    if (status != MARBLER_OK) yaml_document_delete(document);
    return status;
}

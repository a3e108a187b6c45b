/* Steps through the lines of a model that is text, or that starts with text. */
#pragma once

#include "base/file_bytes.h"

#include <string.h>

/* Lines end with LF, CR or both. A line does not include the blanks round it. */
typedef struct {
    const char *text;
    size_t length;
    const char *rest, *end; /* of the file */
} TextLine;

static inline TextLine before_first_line(FileBytes file) {
    const size_t mark = strncmp(file.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return (TextLine){.rest = file.bytes + mark, file.bytes + file.size};
}

/* Moves on to the next line that is not blank. False at the file's end. */
static inline bool next_line(TextLine *line) {
    const char *text = line->rest;
    while (text < line->end && (unsigned char)*text <= ' ') text++;
    if (text == line->end) return false;
    size_t length = strcspn(text, "\r\n");
    line->rest = text + length;
    while ((unsigned char)text[length - 1] <= ' ') length--;
    line->text = text, line->length = length;
    return true;
}

/* What follows the line's first words if they are `words`, and otherwise NULL. */
static inline const char *line_after(const TextLine *line, const char *words) {
    const size_t length = strlen(words);
    if (line->length < length || strncasecmp(line->text, words, length) != 0) return NULL;
    const size_t blanks = strspn(line->text + length, " \t");
    if (line->length == length) return line->text + length;
    return blanks > 0 ? line->text + length + blanks : NULL;
}

/* How many words there are from some place in the line to its end. */
static inline int count_words(const TextLine *line, const char *from) {
    int count = 0;
    for (const char *at = from; at < line->text + line->length; at++)
        count += (unsigned char)*at > ' ' && (at == from || (unsigned char)at[-1] <= ' ');
    return count;
}

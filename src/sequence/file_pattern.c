/* Names with a place for a frame's number: ####, %04d or $F4. */
#include "base/maths.h"
#include "sequence/frames.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MAX_DIGITS = 16 };

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/* The length of the placeholder that starts here, or 0. */
static size_t placeholder_at(const char *at, long *digits) {
    if (*at == '#') return (size_t)(*digits = (long)strspn(at, "#"));
    const size_t lead = *at == '%' ? 1 : strncmp(at, "$F", 2) == 0 ? 2 : 0;
    const size_t length = lead + strspn(at + lead, DIGITS);
    *digits = length > lead ? strtol(at + lead, NULL, 10) : 1;
    if (lead == 0 || *digits > MAX_DIGITS) return 0;
    if (*at == '%') return at[length] == 'd' ? length + 1 : 0;
    return length == lead && is_letter(at[length]) ? 0 : length;
}

FilePattern file_pattern_of(const char *text) {
    FilePattern pattern = {.text = text};
    for (const char *at = path_name(text); *at;) {
        long digits = 0;
        const int length = (int)placeholder_at(at, &digits), start = (int)(at - text);
        if (length > 0)
            pattern = (FilePattern){text, start, start + length, max_int((int)digits, 1)};
        at += max_int(length, 1);
    }
    return pattern;
}

Path file_pattern_fill(const FilePattern *pattern, int frame) {
    Path path;
    if (pattern->digits == 0) {
        snprintf(path.chars, PATH_MAX, "%s", pattern->text);
    } else {
        snprintf(path.chars, PATH_MAX, "%.*s%0*d%s", pattern->start, pattern->text, pattern->digits,
                 frame, pattern->text + pattern->end);
    }
    return path;
}

bool file_pattern_match(const FilePattern *pattern, const char *name, int *frame) {
    const char *own_name = path_name(pattern->text);
    if (pattern->digits == 0) return strcmp(name, own_name) == 0;
    const long before = pattern->text + pattern->start - own_name;
    const long length = (long)strlen(name) - before - (long)strlen(pattern->text + pattern->end);
    if (length < 1) return false;
    char digits[NAME_MAX + 1];
    snprintf(digits, sizeof digits, "%.*s", (int)length, name + before);
    *frame = (int)strtol(digits, NULL, 10);
    const Path path = file_pattern_fill(pattern, *frame);
    return strcmp(name, path_name(path.chars)) == 0;
}

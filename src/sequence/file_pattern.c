#include "sequence/file_pattern.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* What a frame's number and the temporary name may add. */
enum { GROWTH = 32 };

marbler_status file_pattern_parse(FilePattern *pattern, const char *text, marbler_error *error) {
    const char *slash = strrchr(text, '/'), *name = slash ? slash + 1 : text;
    if (strlen(text) > PATH_MAX - GROWTH || strlen(name) > NAME_MAX - GROWTH) {
        return BAD_INPUT(error, "the output's name is too long: '%.100s...'", text);
    }
    const char *extension = strrchr(name, '.');
    if (!extension || !text_equals(extension, ".png")) {
        return BAD_INPUT(error,
                         "cannot write '%s': expected a name that ends in .png, such as "
                         "frames/marble-####.png",
                         text);
    }
    *pattern = (FilePattern){.text = text};
    for (const char *at = strrchr(name, '#'); at && at >= name && *at == '#'; at--) {
        pattern->start = (int)(at - text);
        pattern->digits++;
        if (at == name) break;
    }
    return MARBLER_OK;
}

void file_pattern_fill(const FilePattern *pattern, int frame, char path[PATH_MAX]) {
    if (pattern->digits == 0) {
        snprintf(path, PATH_MAX, "%s", pattern->text);
        return;
    }
    snprintf(path, PATH_MAX, "%.*s%0*d%s", pattern->start, pattern->text, pattern->digits, frame,
             pattern->text + pattern->start + pattern->digits);
}

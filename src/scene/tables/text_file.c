/* Text files as spreadsheets and editors save them. */
#include "base/error.h"
#include "base/host.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BYTES = 16 << 20 };

static marbler_status read_bytes(char *bytes, size_t *size, const char *path,
                                 marbler_error *error) {
    FILE *file = NULL;
    TRY(host_open(&file, path, error));
    *size = fread(bytes, 1, MAX_BYTES + 1, file);
    const int problem = ferror(file) ? errno : 0;
    fclose(file);
    if (problem) return BAD_INPUT(error, "cannot read '%s': %s", path, strerror(problem));
    return *size > MAX_BYTES ? BAD_INPUT(error, "'%s' is past the limit of 16 MiB", path)
                             : MARBLER_OK;
}

/* `text` starts as zeros, and has room for twice the size. */
static bool from_utf16(char *text, char *bytes, size_t size) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) return false;
    const bool is_whole = iconv(converter, &bytes, &size, &text, &(size_t){2 * size}) != (size_t)-1;
    iconv_close(converter);
    return is_whole;
}

static void tidy(char *text) {
    const char *from = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    for (; *from; from++) {
        if (from[0] != '\r' || from[1] != '\n') *text++ = (char)(*from == '\r' ? '\n' : *from);
    }
    *text = '\0';
}

static marbler_status decode(char **text, char *bytes, size_t size, const char *path,
                             marbler_error *error) {
    *text = calloc(size + 1, 2);
    if (!*text) return NO_MEMORY(error);
    const bool is_utf16 =
        size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
    if (is_utf16 ? from_utf16(*text, bytes, size) && **text
                 : strlen(memcpy(*text, bytes, size)) == size) {
        tidy(*text);
        return MARBLER_OK;
    }
    free(*text);
    *text = NULL;
    return BAD_INPUT(error, "'%s' is not plain text; save it in UTF-8", path);
}

marbler_status marbler_read_text(const char *path, char **text, marbler_error *error) {
    NOT_NULL(error, path, text);
    *text = NULL;
    char *bytes = malloc(MAX_BYTES + 1);
    size_t size = 0;
    marbler_status status = bytes ? read_bytes(bytes, &size, path, error) : NO_MEMORY(error);
    if (status == MARBLER_OK) status = decode(text, bytes, size, path, error);
    free(bytes);
    return status;
}

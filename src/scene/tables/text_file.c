/* Text files as spreadsheets and editors save them. */
#include "base/error.h"
#include "base/host.h"
#include "scene/tables/csv.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BYTES = 16 << 20, FIRST_ROOM = 1 << 16 };

/* A pipe has no size, so the room doubles as it fills. Free the bytes even after a failure. */
static marbler_status read_bytes(char **bytes, size_t *size, FILE *file, size_t most_bytes,
                                 marbler_error *error) {
    for (size_t room = FIRST_ROOM;; room *= 2) {
        if (room > most_bytes) room = most_bytes + 1;
        char *more = realloc(*bytes, room);
        if (!more) return NO_MEMORY(error);
        *bytes = more;
        *size += fread(more + *size, 1, room - *size, file);
        if (*size < room || *size > most_bytes) return MARBLER_OK;
    }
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

marbler_status text_file_read(char **text, const char *path, size_t most_bytes,
                              marbler_error *error) {
    *text = NULL;
    FILE *file = NULL;
    TRY(host_open(&file, path, error));
    char *bytes = NULL;
    size_t size = 0;
    marbler_status status = read_bytes(&bytes, &size, file, most_bytes, error);
    if (ferror(file)) status = BAD_INPUT(error, "cannot read '%s': %s", path, strerror(errno));
    fclose(file);
    if (size > most_bytes)
        status = BAD_INPUT(error, "'%s' is past the limit of %zu MiB", path, most_bytes >> 20);
    if (status == MARBLER_OK) status = decode(text, bytes, size, path, error);
    free(bytes);
    return status;
}

marbler_status marbler_read_text(const char *path, char **text, marbler_error *error) {
    NOT_NULL(error, path, text);
    return text_file_read(text, path, MAX_BYTES, error);
}

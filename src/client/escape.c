#include "client/escape.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define REPLACEMENT "\xef\xbf\xbd"

size_t shown_size(const char *text) {
    wchar_t letter = 0;
    const size_t most = strnlen(text, 4), size = mbrtowc(&letter, text, most, &(mbstate_t){0});
    return size <= most && letter >= ' ' && letter != 0x7f && letter <= 0x10ffff ? size : 0;
}

/* Letters among `special`, and control characters, are written by their codes. */
static void put_escaped(FILE *file, const char *text, const char *special, bool is_json) {
    for (size_t size = 0; *text; text += size ? size : 1) {
        size = shown_size(text);
        const bool is_blank = strchr("\t\n\r", *text);
        if (size > 0 && !strchr(special, *text)) {
            fwrite(text, 1, size, file);
        } else if (*text & 0x80 || (size == 0 && !is_json && !is_blank)) {
            fputs(REPLACEMENT, file);
        } else {
            fprintf(file, is_json ? "\\u%04x" : "&#%d;", *text);
        }
    }
}

void put_html(FILE *file, const char *text) { put_escaped(file, text, "<>&\"'", false); }

void put_json(FILE *file, const char *text) {
    fputc('"', file);
    put_escaped(file, text, "\"\\", true);
    fputc('"', file);
}

static void put_replacing(FILE *file, const char *text, char letter, const char *replacement) {
    for (; *text; text++) {
        if (*text == letter) {
            fputs(replacement, file);
        } else {
            fputc(*text, file);
        }
    }
}

/* A spreadsheet would run text that starts like a formula, unless an apostrophe comes first. */
void put_csv(FILE *file, const char *text) {
    fputs(strspn(text + strspn(text, " "), "=+-@\t\r") > 0 ? "\"'" : "\"", file);
    put_replacing(file, text, '"', "\"\"");
    fputc('"', file);
}

static bool is_plain_word(const char *text) {
    return !text[strspn(text,
                        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,/=+-")];
}

void put_shell(FILE *file, const char *text) {
    const char *quote = *text && is_plain_word(text) ? "" : "'";
    fputs(quote, file);
    put_replacing(file, text, '\'', "'\\''");
    fputs(quote, file);
}

void put_setting(FILE *file, const char *key, const char *value) {
    fputs(" --set ", file);
    put_shell(file, key);
    fputc('=', file);
    put_shell(file, value);
}

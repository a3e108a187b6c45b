/* Quotes users' text for HTML, for CSV and for a POSIX shell. */
#include "client/escape.h"

#include "base/unicode.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT "\xef\xbf\xbd"

size_t shown_size(const char *text) {
    const char *end = text;
    const int letter = next_letter(&end);
    return letter >= ' ' && letter != 0x7f ? (size_t)(end - text) : 0;
}

void put_mended(FILE *file, const char *text) {
    for (const char *start = text; *text; start = text) {
        if (next_letter(&text) == BROKEN) {
            fputs(REPLACEMENT, file);
        } else {
            fwrite(start, 1, (size_t)(text - start), file);
        }
    }
}

void put_html(FILE *file, const char *text) {
    for (size_t size = 0; *text; text += size ? size : 1) {
        size = shown_size(text);
        if (strchr("<>&\"'\t\n\r", *text)) {
            fprintf(file, "&#%d;", *text);
        } else {
            fwrite(size ? text : REPLACEMENT, 1, size ? size : strlen(REPLACEMENT), file);
        }
    }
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

#include "base/text.h"

#include "base/maths.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* tolower() follows the locale, and in Turkish the lower case of I is not i. */
static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

const char *text_after(const char *text, const char *prefix) {
    for (; *prefix; text++, prefix++) {
        if (lower(*text) != lower(*prefix)) return NULL;
    }
    return text;
}

bool text_equals(const char *a, const char *b) {
    const char *rest = text_after(a, b);
    return rest && !*rest;
}

bool text_ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) &&
           text_equals(text + strlen(text) - strlen(ending), ending);
}

const char *text_skip_spaces(const char *text) { return text + strspn(text, " \t\r\n"); }

void text_trim_end(char *text) {
    for (char *end = text + strlen(text); end > text && !*text_skip_spaces(end - 1);) *--end = '\0';
}

size_t line_at(const char *text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset; i++) line += text[i] == '\n';
    return line;
}

const char *text_read_number(const char *text, double *number) {
    /* strtod() would also take "nan", and read the size "0x10" as hexadecimal. */
    char digits[MAX_NAME];
    snprintf(digits, sizeof digits, "%.*s", (int)strspn(text, "0123456789+-.eE"), text);
    char *end = NULL;
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return NULL;
    *number = strtod_l(digits, &end, plain);
    freelocale(plain);
    return end > digits && isfinite(*number) ? text + (end - digits) : NULL;
}

bool text_has_thousands(const char *text) {
    const size_t whole = strspn(text, "0123456789");
    return whole >= 1 && whole <= 3 && *text != '0' && text[whole] == ',' &&
           strspn(text + whole + 1, "0123456789") == 3;
}

char *text_write_number(char *text, double number, bool is_float) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), before = uselocale(plain);
    int length = 0;
    for (int digits = is_float ? 6 : 15; digits <= 17; digits++) {
        length = snprintf(text, MAX_NAME, "%.*g", digits, number);
        const double read = strtod(text, NULL);
        if (is_float ? (float)read == (float)number : read == number) break;
    }
    uselocale(before);
    if (plain) freelocale(plain);
    return text + length;
}

/* Levenshtein's distance, one row of its table at a time. */
int text_distance(const char *a, const char *b) {
    const int rows = (int)strnlen(a, MAX_NAME), columns = (int)strnlen(b, MAX_NAME);
    int row[MAX_NAME + 1];
    for (int j = 0; j <= MAX_NAME; j++) row[j] = j;
    for (int i = 0; i < rows; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < columns; j++) {
            const int changed = diagonal + (lower(a[i]) != lower(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = min_int(changed, 1 + min_int(row[j], diagonal));
        }
    }
    return row[columns];
}

void nearest_offer(Nearest *nearest, const char *name, int distance) {
    if (*nearest->name && distance >= nearest->distance) return;
    snprintf(nearest->name, sizeof nearest->name, "%s", name);
    nearest->distance = distance;
}

const char *text_last_part(const char *key) {
    const char *dot = strrchr(key, '.');
    return dot ? dot + 1 : key;
}

/* A third of the letters may be wrong, or one may be a part of the other. */
static bool are_near(const char *a, const char *b) {
    const size_t shorter = strlen(a) < strlen(b) ? strlen(a) : strlen(b);
    return (size_t)text_distance(a, b) <= 1 + shorter / 3 ||
           (shorter >= 3 && (strcasestr(a, b) || strcasestr(b, a)));
}

Hint did_you_mean(const char *typed, const char *name) {
    Hint hint = {""};
    if (are_near(text_last_part(typed), text_last_part(name)) || text_distance(typed, name) <= 2)
        snprintf(hint.chars, sizeof hint.chars, "; did you mean '%s'?", name);
    return hint;
}

/* U+2018 to U+201F. */
bool has_curly_quote(const char *text) {
    for (; (text = strstr(text, "\xe2\x80")); text += 2) {
        if (((unsigned char)text[2] & 0xf8) == 0x98) return true;
    }
    return false;
}

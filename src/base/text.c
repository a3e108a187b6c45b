/* Compares, reads and writes names and numbers, whatever the locale, and suggests a name for a
 * slip. */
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

/* The optimal string alignment distance: Levenshtein's, with a swap of two neighbours as one edit.
 * edits[i][j] is the distance between the first i letters of `a` and the first j of `b`. */
int text_distance(const char *a, const char *b) {
    const int rows = (int)strnlen(a, MAX_NAME), columns = (int)strnlen(b, MAX_NAME);
    int edits[MAX_NAME + 1][MAX_NAME + 1];
    for (int i = 0; i <= MAX_NAME; i++) edits[i][0] = edits[0][i] = i;
    for (int i = 1; i <= rows; i++) {
        for (int j = 1; j <= columns; j++) {
            int least = min_int(edits[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])),
                                1 + min_int(edits[i - 1][j], edits[i][j - 1]));
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                lower(a[i - 2]) == lower(b[j - 1]))
                least = min_int(least, 1 + edits[i - 2][j - 2]);
            edits[i][j] = least;
        }
    }
    return edits[rows][columns];
}

/* An unknown key is held against hundreds of names, most of which their length alone rules out. */
static bool is_within_edits(const char *a, const char *b, int most) {
    return abs((int)strnlen(a, MAX_NAME) - (int)strnlen(b, MAX_NAME)) <= most &&
           text_distance(a, b) <= most;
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

/* Whether a name starts with `part`, or has it after a break, as "edge_color" has "color". */
static bool has_word_starting(const char *name, const char *part) {
    for (const char *at = name; *at; at++) {
        if ((at == name || strchr("_- ", at[-1])) && text_after(at, part)) return true;
    }
    return false;
}

/* About one letter in four may be a slip, or one word may be short for the other. */
static bool are_near_words(const char *a, const char *b) {
    const char *shorter = strlen(a) < strlen(b) ? a : b, *longer = shorter == a ? b : a;
    const int most_slips = min_int(((int)strlen(longer) + 1) / 4, (int)strlen(shorter) - 1);
    return is_within_edits(a, b, most_slips) ||
           (strlen(shorter) >= 3 && has_word_starting(longer, shorter));
}

static bool are_near_groups(const char *a, const char *b) {
    char groups[2][MAX_NAME];
    snprintf(groups[0], MAX_NAME, "%.*s", (int)(text_last_part(a) - a), a);
    snprintf(groups[1], MAX_NAME, "%.*s", (int)(text_last_part(b) - b), b);
    return is_within_edits(groups[0], groups[1], 1);
}

bool names_are_near(const char *typed, const char *name) {
    enum { LONG_WORD = 7 }; /* letters. So long a word is rarely one slip from another by chance */
    const char *typed_word = text_last_part(typed), *word = text_last_part(name);
    const bool is_long = strlen(name) >= LONG_WORD;
    if (is_long && is_within_edits(typed, name, 1)) return true; /* such as "volume_depth" */
    if (typed_word == typed || are_near_groups(typed, name))
        return are_near_words(typed_word, word);
    return is_within_edits(typed_word, word, strlen(word) >= LONG_WORD);
}

Hint did_you_mean(const char *typed, const char *name) {
    Hint hint = {""};
    if (*name && names_are_near(typed, name))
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

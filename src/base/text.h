/* Names and numbers as people type them. Letter case and the locale never matter. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_NAME = 64 };

/* What follows `prefix`, or NULL if the text does not start with it. */
const char *text_after(const char *text, const char *prefix);
bool text_equals(const char *a, const char *b);
const char *text_skip_spaces(const char *text);
void text_trim_end(char *text);
bool text_ends_with(const char *text, const char *ending);

/* The line, counted from 1, that holds a byte of the text. */
size_t line_at(const char *text, size_t offset);

/* Reads a finite decimal number. Returns what follows it, or NULL if there is none. */
const char *text_read_number(const char *text, double *number);

/* Whether the text starts as "1,920" does. That is ambiguous: it may be one number, two numbers,
 * or a number with a decimal comma. */
bool text_has_thousands(const char *text);

/* Writes the fewest digits that read back as the same double, or float, and returns their end. It
 * needs room for MAX_NAME letters. */
char *text_write_number(char *text, double number, bool is_float);

/* How many letters must be added, dropped, changed or swapped to turn one name into the other. */
int text_distance(const char *a, const char *b);

/* The best of the names offered so far. Starts as {0}. */
typedef struct {
    char name[MAX_NAME];
    int distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *name, int distance);

typedef struct {
    char chars[2 * MAX_NAME];
} Hint;

/* Whether what was typed could be a slip for `name`. A dotted name may be misspelt or be in the
 * wrong group, but a short one may not be both: "core.tilt" is near "marble.tilt", and "core.till"
 * is not. */
bool names_are_near(const char *typed, const char *name);

/* "; did you mean 'NAME'?" if the two are near, or else nothing. */
Hint did_you_mean(const char *typed, const char *name);

/* What follows a key's last dot, or the whole key if it has none. */
const char *text_last_part(const char *key);

/* Whether the text has the curly quotes that word processors put in place of straight ones. */
bool has_curly_quote(const char *text);
#define CURLY_QUOTE_HINT "it has curly quotes, which YAML takes for letters; type straight ones"

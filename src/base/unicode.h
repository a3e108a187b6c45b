/* UTF-8, whatever the locale. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* next_letter() returns the next code point and steps past it, or returns BROKEN for invalid
 * UTF-8. */
enum { BROKEN = -1 };
int next_letter(const char **text);

bool text_is_utf8(const char *text);

/* Writes a string that JSON and YAML both read back as `text`. Broken UTF-8 becomes U+FFFD. */
void put_quoted(FILE *file, const char *text);

/* Users' text, written so that it stays text. It needs a UTF-8 LC_CTYPE. */
#pragma once

#include <stdio.h>

/* The bytes in the letter that starts here; 0 for a control character or broken UTF-8. */
size_t shown_size(const char *text);

/* For an element or a quoted attribute, of HTML or SVG. */
void put_html(FILE *file, const char *text);

/* Each writes one whole string, cell or word, with its quotes. */
void put_json(FILE *file, const char *text);
void put_csv(FILE *file, const char *text);
void put_shell(FILE *file, const char *text);

/* Writes " --set KEY=VALUE" for a shell. */
void put_setting(FILE *file, const char *key, const char *value);

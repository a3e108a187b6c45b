/* What the program writes for people and for other programs. */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

/* A string of any bytes. Broken UTF-8 becomes U+FFFD. */
json_t *json_text(const char *text);

/* A JSON number, written as an integer if it is whole, or null if it is not finite. */
json_t *json_figure(double number);

/* Writes a value and a line feed, and releases it. A failure shows in ferror(). */
void put_json(FILE *file, json_t *json, size_t indent);

/* A file appears whole or not at all. A device or a pipe is simply written to. */
marbler_status save_report(const char *path, void (*write)(FILE *file, const void *data),
                           const void *data, marbler_error *error);

/* What identical pictures score, so that every figure is a number. */
#define MAX_PSNR 120.0

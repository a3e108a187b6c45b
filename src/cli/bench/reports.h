/* The forms that results take. A failed write shows in ferror(). */
#pragma once

#include "results.h"

#include <stdio.h>

void write_table(FILE *file, const Results *results);
void write_csv(FILE *file, const Results *results);
void write_svg(FILE *file, const Results *results);

/* Says so if this build has no JSON. */
marbler_status check_json_support(marbler_error *error);
void write_json(FILE *file, const Results *results);

/* Reads what a comparison needs. Free `results->cases` even after a failure. */
marbler_status read_json(Results *results, const char *path, marbler_error *error);

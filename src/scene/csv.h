/* Tables as spreadsheets and audio tools export them: cells between commas, semicolons or tabs. */
#pragma once

#include <marbler/marbler.h>

enum { MAX_COLUMNS = 1024 };

typedef struct {
    bool is_used;
    bool may_group; /* it has stood where it could mark thousands */
} Mark;

typedef struct {
    char *rest; /* of the text, which the reader cuts up in place */
    char separator;
    size_t line, next_line; /* where the last row started, and where `rest` does */
    Mark point, comma;      /* in the numbers so far */
} Csv;

/* Cells have no quotes or spaces round them. */
typedef struct {
    const char *cells[MAX_COLUMNS];
    int count; /* up to the last that is not empty */
} Row;

/* The text's lines end in plain line feeds. */
Csv csv_start(char *text);

/* Skips empty rows and # comments. Past the end, a row has no cells. */
marbler_status csv_next(Csv *csv, Row *row, marbler_error *error);

/* Reads a cell such as "0.5", "0,5" or "50%". */
marbler_status csv_number(Csv *csv, const char *cell, double *number, marbler_error *error);

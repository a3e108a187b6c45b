/* A table with named columns, one of which may hold times, read a row at a time. It is what the
 * readers of keyframes and of tracks have in common. */
#pragma once

#include "scene/tables/csv.h"

enum { NO_COLUMN = -1 };

typedef struct {
    const char *path;
    Warnings *warnings;
    Csv csv;
    Row header;     /* or the first row of numbers, if there is none */
    Row units, row; /* any row of units, and the row being read */
    bool has_header;
    size_t header_line;
    double stated_rate; /* by the table's own notes: see time_stated_rate() */

    int times;     /* the column of times */
    TimeBase base; /* of that column */
    bool has_read_a_time;
    double start; /* the time that becomes 0 */
} Table;

/* Reads the header, and leaves the first row of numbers in `row`. The table starts as {path,
 * warnings}. It cuts up the text, whose lines must end in plain line feeds. */
marbler_status table_open(Table *table, char *text, marbler_error *error);

/* False at the end, and at a last row that sums the others up. */
bool table_has_row(const Table *table);
marbler_status table_next_row(Table *table, marbler_error *error);

/* Refuses a row that has more cells than the header. */
marbler_status table_check_width(const Table *table, marbler_error *error);

/* Empty past the row's end, and for NO_COLUMN. */
static inline const char *table_cell(const Table *table, int column) {
    return column >= 0 && column < table->row.count ? table->row.cells[column] : "";
}

/* The first column of times or, failing that, of frames, other than the one named. */
int table_usual_times(const Table *table, const char *other_than);

/* Makes a column that of the times, whose frame numbers and timecodes count at `fps`. */
marbler_status table_use_times(Table *table, int column, double fps, marbler_error *error);

marbler_status table_read_time(Table *table, double *seconds, marbler_error *error);

/* Puts the file's name and the line in front of an error. */
void table_blame(const Table *table, marbler_error *error);

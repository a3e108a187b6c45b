/* Tables as spreadsheets and audio tools export them: cells between commas, semicolons or tabs. */
#pragma once

#include "base/warnings.h"
#include "scene/time/track.h"

enum { MAX_COLUMNS = 1024 };

typedef struct {
    bool is_used;
    bool may_group; /* in some number, it stood where it could mark thousands */
} Mark;

typedef struct {
    char *rest; /* of the text, which the reader cuts up in place */
    char separator;
    size_t line, next_line; /* where the last row started, and where `rest` does */
    int blanks;             /* lines, since the last row */
    char grouping;          /* the mark that is known to lie between thousands, or 0 */
    Mark point, comma;      /* in the numbers so far */
} Csv;

/* One row. Its cells have lost any quotes and spaces round them. */
typedef struct {
    const char *cells[MAX_COLUMNS];
    int count; /* up to the last that is not empty */
    int blanks_before;
} Row;

/* Reads a file as marbler_read_text() does, but up to another size. */
marbler_status text_file_read(char **text, const char *path, size_t most_bytes,
                              marbler_error *error);

/* Starts to read a table at its header, or at its first row if it has none. The text's lines
 * must end in plain line feeds. */
Csv csv_start(char *text);

bool csv_is_comment(const char *line);
char csv_separator_of(const char *line);
const char *csv_find_header(const Csv *csv);

/* Whether a row only gives the units of the one above it. */
bool csv_has_units(const Row *row, const Row *header);

/* Rewrites keyframes from After Effects as a plain table of their first values, on the same lines.
 * Returns their frames a second, or 0 for any other text. */
double csv_from_after_effects(char *text);

/* Skips empty rows and # comments. Past the end, a row has no cells. */
marbler_status csv_next(Csv *csv, Row *row, marbler_error *error);

/* Reads a cell such as "0.5", "0,5" or "50%". */
marbler_status csv_number(Csv *csv, const char *cell, double *number, marbler_error *error);

typedef struct {
    double units_a_second; /* of a bare number */
    double fps;            /* of a timecode */
} TimeBase;

/* Reads a cell such as "1.5", "1500 ms", "0:01.5" or "00:00:01:15". */
marbler_status csv_time(Csv *csv, const char *cell, TimeBase base, double *seconds,
                        marbler_error *error);

/* Whether a cell is a number or a time. */
bool csv_is_figure(const char *cell);

/* Whether a cell is empty, or a word for a missing value, such as "n/a". */
bool csv_is_gap(const char *cell);

/* The mark between thousands, if the cell leaves no doubt of it; or 0. */
char csv_grouping_in(const char *cell);

/* How many of a unit make a second: 0 for frames, and NULL for any other word. */
const double *time_unit_called(const char *word, size_t length);

/* What a column's name says about times, as in "t", "Time (ms)" or "frame_number". */
typedef enum { NOT_TIMES, SPANS_OF_TIME, FRAME_NUMBERS, TIMES } TimeKind;

TimeKind time_kind_of(const char *name);

/* Whether it is the name of a column that only numbers the rows. */
bool is_row_counter(const char *name);

/* The rows a second that a table's notes or header state, as in "# Sample rate: 100 Hz". It is 0 if
 * they speak of none, and -1 if they seem to but it is not clear. */
double time_stated_rate(const char *text, size_t length);

/* How many of the column's units make a second. It refuses a unit that it does not know. */
marbler_status time_units_a_second(double *units, const char *name, double fps,
                                   marbler_error *error);

/* Makes a track, to free(), from the text of the source's file, which it cuts up. */
marbler_status track_from_csv(Track **track, const TrackSource *source, char *text,
                              const Param *param, double fps, Warnings *warnings,
                              marbler_error *error);

/* Makes a track from a table: finds its columns of times and of values, and reads a keyframe
 * from each row. */
#include "scene/tables/table.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS = 1000000, UNKNOWN = -1 };

#define MAX_MAGNITUDE 1e9

/* A column whose name does not say that it holds times, but which might, as long as it only
 * rises. */
typedef struct {
    double last;
    bool is_out;
} Rival;

typedef struct {
    Table table;
    int rows, gaps;
    int values; /* their column */
    Rival rivals[MAX_COLUMNS];
    int spacing; /* blank lines before each row, or UNKNOWN until there has been one */
    double rate; /* rows a second, if there is no column of times */
    double fps;  /* of its frame numbers and timecodes */
} Reading;

static int column_named(const Table *table, const char *name) {
    for (int i = 0; i < table->header.count; i++) {
        if (text_equals(table->header.cells[i], name)) return i;
    }
    return NO_COLUMN;
}

/* By its name, or else by its place counted from 1. */
static marbler_status find_column(int *column, const Table *table, const char *name,
                                  marbler_error *error) {
    *column = table->has_header ? column_named(table, name) : NO_COLUMN;
    Nearest nearest = {0};
    for (int i = 0; i < table->header.count; i++) {
        if (*column != NO_COLUMN && i > *column && text_equals(table->header.cells[i], name))
            return BAD_INPUT(error, "two columns are called '%.100s'", name);
        nearest_offer(&nearest, table->header.cells[i],
                      text_distance(name, table->header.cells[i]));
    }
    const long place = name[strspn(name, "0123456789")] ? 0 : strtol(name, NULL, 10);
    if (*column == NO_COLUMN && place >= 1 && place <= table->header.count)
        *column = (int)place - 1;
    if (*column != NO_COLUMN) return MARBLER_OK;
    if (!table->has_header)
        return BAD_INPUT(error, "there is no header to find the column '%.100s' in", name);
    return BAD_INPUT(error, "the header has no '%.100s'%s", name,
                     did_you_mean(name, nearest.name).chars);
}

static marbler_status choose_times(Reading *reading, const TrackSource *source, double fps,
                                   marbler_error *error) {
    Table *table = &reading->table;
    const int usual = table_usual_times(table, source->column.chars);
    int times = source->rate == 0 ? usual : NO_COLUMN;
    if (*source->time_column.chars)
        TRY(find_column(&times, table, source->time_column.chars, error));
    if (times == NO_COLUMN && source->rate == 0 && !table->has_header && table->header.count > 1)
        return BAD_INPUT(error,
                         "there is no header, so say 'time: COLUMN' or 'rate: ROWS_A_SECOND'");
    if (source->rate > 0 && (usual != NO_COLUMN || times != NO_COLUMN))
        warnings_add(table->warnings,
                     "%s: it has a column of times, '%.100s', and a rate too; only the %s counts",
                     source->path.chars, table->header.cells[times != NO_COLUMN ? times : usual],
                     times != NO_COLUMN ? "column" : "rate");
    reading->rate = source->rate > 0         ? source->rate
                    : table->stated_rate > 0 ? table->stated_rate
                                             : fps;
    return times == NO_COLUMN ? MARBLER_OK : table_use_times(table, times, reading->fps, error);
}

/* The one column beside the times that holds numbers, and does not only count the rows. */
static int usual_values(const Table *table) {
    if (table->header.count - (table->times != NO_COLUMN) == 1) return table->times == 0;
    int column = NO_COLUMN;
    for (int i = 0; i < table->header.count; i++) {
        const char *cell = table_cell(table, i);
        const bool is_empty = !*table->header.cells[i] && !*cell;
        if (i == table->times || is_empty || !(csv_is_figure(cell) || csv_is_gap(cell)) ||
            (table->times != NO_COLUMN && is_row_counter(table->header.cells[i])))
            continue;
        if (column != NO_COLUMN) return NO_COLUMN;
        column = i;
    }
    return column;
}

static marbler_status choose_columns(Reading *reading, const TrackSource *source, double fps,
                                     marbler_error *error) {
    Table *table = &reading->table;
    const size_t first_line = table->csv.line;
    table->csv.line = table->header_line;
    TRY(choose_times(reading, source, fps, error));
    reading->values = usual_values(table);
    if (*source->column.chars)
        TRY(find_column(&reading->values, table, source->column.chars, error));
    if (reading->values == NO_COLUMN)
        return BAD_INPUT(error,
                         "say which column has the values, as 'column: NAME', and any that has "
                         "the times, as 'time: NAME'");
    table->csv.line = first_line;
    return MARBLER_OK;
}

/* In a table of one column, a blank line may be a missing value, so it is refused. Blank lines
 * after every row are only how the file was saved. */
static marbler_status check_spacing(Reading *reading, const Row *row, marbler_error *error) {
    const Table *table = &reading->table;
    const bool is_under_notes = !table->has_header || table->stated_rate > 0;
    if (table->header.count > 1 || (is_under_notes && reading->rows == 0)) return MARBLER_OK;
    if (reading->spacing == UNKNOWN) reading->spacing = row->blanks_before;
    if (row->blanks_before == reading->spacing) return MARBLER_OK;
    return BAD_INPUT(error, "a blank line by here may be a missing value, which would move all "
                            "later rows; fill it in or delete it");
}

static void follow_rivals(Reading *reading, const Row *row, bool is_first) {
    const Table *table = &reading->table;
    for (int i = 0; i < table->header.count; i++) {
        Rival *rival = &reading->rivals[i];
        const double last = rival->last;
        rival->is_out = rival->is_out || i >= row->count ||
                        csv_number(&(Csv){.separator = table->csv.separator}, row->cells[i],
                                   &rival->last, NULL) != MARBLER_OK ||
                        (is_first ? rival->last < 0 : rival->last <= last);
    }
}

/* Checks a table whose rows were taken for frames only because nothing said otherwise. A column
 * that only rises may be times: that is an error if it is the first column, and otherwise a
 * warning. */
static marbler_status doubt_frames(Reading *reading, const Track *track, marbler_error *error) {
    Table *table = &reading->table;
    const char *path = track->source.path.chars;
    if (table->stated_rate < 0)
        warnings_add(
            table->warnings,
            "%s: it speaks of a rate, but each row is taken for a frame; say 'rate: ROWS_A_SECOND'",
            path);
    for (int i = 0; i < table->header.count && track->count > 1; i++) {
        const char *name = table->header.cells[i];
        if (reading->rivals[i].is_out || i == reading->values || is_row_counter(name)) continue;
        if (i == 0) {
            table->csv.line = 1;
            return BAD_INPUT(error,
                             "the column '%.100s' may be times; say 'time: 1' if it is, or else "
                             "'rate: %g' for a row a frame",
                             name, reading->rate);
        }
        warnings_add(table->warnings,
                     "%s: the column '%.100s' may be times; say 'time: %d' if it is, or else "
                     "'rate: %g' for a row a frame",
                     path, name, i + 1, reading->rate);
    }
    return MARBLER_OK;
}

static marbler_status add_keyframe(Track *track, Reading *reading, const Param *param,
                                   marbler_error *error) {
    Table *table = &reading->table;
    const TrackSource *source = &track->source;
    const Row *row = &table->row;
    if (track->count == MAX_ROWS) return BAD_INPUT(error, "a table has at most a million rows");
    TRY(table_check_width(table, error));
    if (table->times == NO_COLUMN) {
        TRY(check_spacing(reading, row, error));
        follow_rivals(reading, row, reading->rows == 0);
    }
    double value = 0, seconds = reading->rows / reading->rate;
    const char *cell = table_cell(table, reading->values);
    if (table->times != NO_COLUMN) TRY(table_read_time(table, &seconds, error));
    reading->rows++;
    reading->gaps += csv_is_gap(cell);
    if (csv_is_gap(cell)) return MARBLER_OK;
    TRY(csv_number(&table->csv, cell, &value, error));
    if (fabs(value) > MAX_MAGNITUDE) return BAD_INPUT(error, "%s is past the limit of 1e9", cell);
    if (!source->is_mapped && (value < param->min || value > param->max))
        return BAD_INPUT(error, "expected %s, got %g; from and to can scale it", param->accepts,
                         value);
    Keyframe *keyframe = &track->keyframes[track->count++];
    *keyframe = (Keyframe){seconds, {value, 0, 0}, .ease = source->ease};
    if (source->is_mapped)
        keyframe->value = vec3_along(source->from, vec3_along(source->to, source->from, -1), value);
    if (seconds < 0 || (track->count > 1 && keyframe->seconds <= keyframe[-1].seconds))
        return BAD_INPUT(error, "times must rise from 0 or later, but this one is %g s", seconds);
    return MARBLER_OK;
}

static marbler_status read_keyframes(Track *track, Reading *reading, const Param *param, double fps,
                                     marbler_error *error) {
    Table *table = &reading->table;
    TRY(choose_columns(reading, &track->source, fps, error));
    while (table_has_row(table)) {
        TRY(add_keyframe(track, reading, param, error));
        TRY(table_next_row(table, error));
    }
    if (track->count == 0)
        return BAD_INPUT(error, reading->rows > 0 ? "the column of values is empty"
                                                  : "the table has no rows under its header");
    if (reading->gaps > 0)
        warnings_add(table->warnings,
                     "%s: %d of its rows have no value, and are bridged from those round them",
                     track->source.path.chars, reading->gaps);
    const bool is_by_frames =
        table->times == NO_COLUMN && track->source.rate == 0 && table->stated_rate <= 0;
    return is_by_frames ? doubt_frames(reading, track, error) : MARBLER_OK;
}

marbler_status track_from_csv(Track **track, const TrackSource *source, char *text,
                              const Param *param, double fps, Warnings *warnings,
                              marbler_error *error) {
    *track = calloc(1, track_size(min_int((int)line_at(text, strlen(text)), MAX_ROWS)));
    if (!*track) return NO_MEMORY(error);
    (*track)->source = *source;
    const double own_fps = csv_from_after_effects(text);
    Reading reading = {{.path = source->path.chars, .warnings = warnings},
                       .spacing = UNKNOWN,
                       .fps = own_fps > 0 ? own_fps : fps};
    marbler_status status = table_open(&reading.table, text, error);
    if (status == MARBLER_OK) status = read_keyframes(*track, &reading, param, fps, error);
    if (status == MARBLER_OK) return status;
    free(*track);
    *track = NULL;
    table_blame(&reading.table, error);
    return status;
}

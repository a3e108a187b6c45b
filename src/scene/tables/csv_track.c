/* Makes a track from a table: finds its columns of times and of values, and reads a keyframe
 * from each row. */
#include "scene/tables/csv.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS = 1000000, NONE = -1 };

#define MAX_MAGNITUDE 1e9

/* A column whose name does not say that it holds times, but which might, as long as it only
 * rises. */
typedef struct {
    double last;
    bool is_out;
} Rival;

typedef struct {
    Csv csv;
    Row header;     /* or the first row of numbers, if there is none */
    Row units, row; /* any row of units, and the row being read */
    bool has_header;
    int rows, gaps;
    double start;      /* the time that becomes 0 */
    int values, times; /* columns */
    Rival rivals[MAX_COLUMNS];
    int spacing; /* blank lines before each row, or NONE until there has been one */
    Warnings *warnings;
    double stated_rate; /* by the table's own notes: see time_stated_rate() */
    double rate;        /* rows, or units of the time column, in a second */
    double fps;         /* of its frame numbers and timecodes */
} Table;

static int column_named(const Table *table, const char *name) {
    for (int i = 0; i < table->header.count; i++) {
        if (text_equals(table->header.cells[i], name)) return i;
    }
    return NONE;
}

/* By its name, or else by its place counted from 1. */
static marbler_status find_column(int *column, const Table *table, const char *name,
                                  marbler_error *error) {
    *column = table->has_header ? column_named(table, name) : NONE;
    Nearest nearest = {0};
    for (int i = 0; i < table->header.count; i++) {
        if (*column != NONE && i > *column && text_equals(table->header.cells[i], name))
            return BAD_INPUT(error, "two columns are called '%.100s'", name);
        nearest_offer(&nearest, table->header.cells[i],
                      text_distance(name, table->header.cells[i]));
    }
    const long place = name[strspn(name, "0123456789")] ? 0 : strtol(name, NULL, 10);
    if (*column == NONE && place >= 1 && place <= table->header.count) *column = (int)place - 1;
    if (*column != NONE) return MARBLER_OK;
    if (!table->has_header)
        return BAD_INPUT(error, "there is no header to find the column '%.100s' in", name);
    return BAD_INPUT(error, "the header has no '%.100s'%s", name,
                     did_you_mean(name, nearest.name).chars);
}

/* The first column of times or, failing that, of frames. One that only has a unit of time could be
 * a period or a delay, and counts only as the first of all. */
static int usual_times(const Table *table, const char *values_name) {
    int column = NONE;
    TimeKind best = NOT_TIMES;
    for (int i = 0; i < table->header.count; i++) {
        const char *name = table->header.cells[i];
        if (time_kind_of(name) <= best || text_equals(name, values_name) ||
            (i > 0 && time_kind_of(name) == SPANS_OF_TIME) || table->header.count == 1)
            continue;
        best = time_kind_of(name);
        column = i;
    }
    return column;
}

static marbler_status choose_times(Table *table, const TrackSource *source, double fps,
                                   marbler_error *error) {
    const int usual = usual_times(table, source->column.chars);
    table->times = source->rate == 0 ? usual : NONE;
    if (*source->time_column.chars)
        TRY(find_column(&table->times, table, source->time_column.chars, error));
    if (table->times == NONE && source->rate == 0 && !table->has_header && table->header.count > 1)
        return BAD_INPUT(error,
                         "there is no header, so say 'time: COLUMN' or 'rate: ROWS_A_SECOND'");
    if (source->rate > 0 && (usual != NONE || table->times != NONE))
        warnings_add(table->warnings,
                     "%s: it has a column of times, '%.100s', and a rate too; only the %s counts",
                     source->path.chars,
                     table->header.cells[table->times != NONE ? table->times : usual],
                     table->times != NONE ? "column" : "rate");
    table->rate = source->rate > 0         ? source->rate
                  : table->stated_rate > 0 ? table->stated_rate
                                           : fps;
    if (table->times == NONE) return MARBLER_OK;
    const char *unit = table->times < table->units.count ? table->units.cells[table->times] : "";
    char name[2 * MAX_NAME];
    snprintf(name, sizeof name, csv_is_gap(unit) ? "%.60s" : "%.60s (%.60s)",
             table->header.cells[table->times], unit);
    return time_units_a_second(&table->rate, name, table->fps, error);
}

static const char *cell_of(const Row *row, int column) {
    return column < row->count ? row->cells[column] : "";
}

/* The one column beside the times that holds numbers, and does not only count the rows. */
static int usual_values(const Table *table) {
    if (table->header.count - (table->times != NONE) == 1) return table->times == 0;
    int column = NONE;
    for (int i = 0; i < table->header.count; i++) {
        const char *cell = cell_of(&table->row, i);
        const bool is_empty = !*table->header.cells[i] && !*cell;
        if (i == table->times || is_empty || !(csv_is_figure(cell) || csv_is_gap(cell)) ||
            (table->times != NONE && is_row_counter(table->header.cells[i])))
            continue;
        if (column != NONE) return NONE;
        column = i;
    }
    return column;
}

/* Reads the header and chooses the columns. Afterwards `row` is the first row of numbers. */
static marbler_status read_header(Table *table, const TrackSource *source, double fps,
                                  marbler_error *error) {
    TRY(csv_next(&table->csv, &table->header, error));
    const size_t line = table->csv.line;
    if (table->header.count == 0) return BAD_INPUT(error, "the table is empty");
    for (int i = 0; i < table->header.count; i++)
        table->has_header |= !csv_is_figure(table->header.cells[i]);
    table->row = table->header;
    if (table->has_header) TRY(csv_next(&table->csv, &table->row, error));
    if (table->has_header && csv_has_units(&table->row, &table->header)) {
        table->units = table->row;
        TRY(csv_next(&table->csv, &table->row, error));
    }

    const size_t first_line = table->csv.line;
    table->csv.line = line;
    TRY(choose_times(table, source, fps, error));
    table->values = usual_values(table);
    if (*source->column.chars) TRY(find_column(&table->values, table, source->column.chars, error));
    if (table->values == NONE)
        return BAD_INPUT(error,
                         "say which column has the values, as 'column: NAME', and any that has "
                         "the times, as 'time: NAME'");
    table->csv.line = first_line;
    return MARBLER_OK;
}

/* An editor's timecodes start at one hour, and a log's at the time of day. */
static marbler_status read_time(double *seconds, Table *table, const char *path,
                                marbler_error *error) {
    *seconds = table->rows / table->rate;
    if (table->times == NONE) return MARBLER_OK;
    const char *cell = cell_of(&table->row, table->times);
    if (!*cell)
        return BAD_INPUT(error, "column %d is empty, so the row has no time", table->times + 1);
    TRY(csv_time(&table->csv, cell, (TimeBase){table->rate, table->fps}, seconds, error));
    if (table->rows == 0 && strchr(cell, ':') && *seconds >= 3600) {
        table->start = *seconds;
        warnings_add(table->warnings, "%s: its first time, %.40s, is taken for second 0", path,
                     cell);
    }
    *seconds -= table->start;
    return fabs(*seconds) <= MAX_MAGNITUDE ? MARBLER_OK
                                           : BAD_INPUT(error, "%s is past the limit of 1e9", cell);
}

/* In a table of one column, a blank line may be a missing value, so it is refused. Blank lines
 * after every row are only how the file was saved. */
static marbler_status check_spacing(Table *table, const Row *row, marbler_error *error) {
    const bool is_under_notes = !table->has_header || table->stated_rate > 0;
    if (table->header.count > 1 || (is_under_notes && table->rows == 0)) return MARBLER_OK;
    if (table->spacing == NONE) table->spacing = row->blanks_before;
    if (row->blanks_before == table->spacing) return MARBLER_OK;
    return BAD_INPUT(error, "a blank line by here may be a missing value, which would move all "
                            "later rows; fill it in or delete it");
}

static void follow_rivals(Table *table, const Row *row, bool is_first) {
    for (int i = 0; i < table->header.count; i++) {
        Rival *rival = &table->rivals[i];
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
static marbler_status doubt_frames(Table *table, const Track *track, marbler_error *error) {
    const char *path = track->source.path.chars;
    if (table->stated_rate < 0)
        warnings_add(
            table->warnings,
            "%s: it speaks of a rate, but each row is taken for a frame; say 'rate: ROWS_A_SECOND'",
            path);
    for (int i = 0; i < table->header.count && track->count > 1; i++) {
        const char *name = table->header.cells[i];
        if (table->rivals[i].is_out || i == table->values || is_row_counter(name)) continue;
        if (i == 0) {
            table->csv.line = 1;
            return BAD_INPUT(error,
                             "the column '%.100s' may be times; say 'time: 1' if it is, or else "
                             "'rate: %g' for a row a frame",
                             name, table->rate);
        }
        warnings_add(table->warnings,
                     "%s: the column '%.100s' may be times; say 'time: %d' if it is, or else "
                     "'rate: %g' for a row a frame",
                     path, name, i + 1, table->rate);
    }
    return MARBLER_OK;
}

static marbler_status add_keyframe(Track *track, Table *table, const Param *param,
                                   marbler_error *error) {
    const TrackSource *source = &track->source;
    const Row *row = &table->row;
    if (track->count == MAX_ROWS) return BAD_INPUT(error, "a table has at most a million rows");
    if (row->count > table->header.count) {
        return BAD_INPUT(error,
                         "%d cells, but the first row has %d; is a decimal comma not in quotes?",
                         row->count, table->header.count);
    }
    if (table->times == NONE) {
        TRY(check_spacing(table, row, error));
        follow_rivals(table, row, table->rows == 0);
    }
    double value = 0, seconds = 0;
    const char *cell = cell_of(row, table->values);
    TRY(read_time(&seconds, table, source->path.chars, error));
    table->rows++;
    table->gaps += csv_is_gap(cell);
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

/* A last row that sums the others up. */
static bool is_footer(const Table *table) {
    static const char *const WORDS[] = {"total", "sum", "mean", "average", "end"};
    for (size_t i = 0; i < LENGTH_OF(WORDS); i++) {
        if (!*table->csv.rest && text_after(table->row.cells[0], WORDS[i]) && table->times <= 0)
            return true;
    }
    return false;
}

/* One cell such as "1,200.5" settles what "1,200" means in all the others. */
static marbler_status find_grouping(Table *table, marbler_error *error) {
    Csv copy = table->csv;
    char *text = copy.rest = strndup(copy.rest, strlen(copy.rest));
    if (!text) return NO_MEMORY(error);
    Row *row = &table->row;
    while (!table->csv.grouping && csv_next(&copy, row, NULL) == MARBLER_OK && row->count > 0) {
        for (int i = 0; i < row->count && !table->csv.grouping; i++)
            table->csv.grouping = csv_grouping_in(row->cells[i]);
    }
    free(text);
    return MARBLER_OK;
}

static marbler_status read_keyframes(Track *track, Table *table, const Param *param, double fps,
                                     marbler_error *error) {
    TRY(find_grouping(table, error));
    TRY(read_header(table, &track->source, fps, error));
    while (table->row.count > 0 && !is_footer(table)) {
        TRY(add_keyframe(track, table, param, error));
        TRY(csv_next(&table->csv, &table->row, error));
    }
    if (track->count == 0)
        return BAD_INPUT(error, table->rows > 0 ? "the column of values is empty"
                                                : "the table has no rows under its header");
    if (table->gaps > 0)
        warnings_add(table->warnings,
                     "%s: %d of its rows have no value, and are bridged from those round them",
                     track->source.path.chars, table->gaps);
    const bool is_by_frames =
        table->times == NONE && track->source.rate == 0 && table->stated_rate <= 0;
    return is_by_frames ? doubt_frames(table, track, error) : MARBLER_OK;
}

marbler_status track_from_csv(Track **track, const TrackSource *source, char *text,
                              const Param *param, double fps, Warnings *warnings,
                              marbler_error *error) {
    *track = calloc(1, track_size(min_int((int)line_at(text, strlen(text)), MAX_ROWS)));
    if (!*track) return NO_MEMORY(error);
    (*track)->source = *source;
    const double own_fps = csv_from_after_effects(text);
    Table table = {csv_start(text), .spacing = NONE, .warnings = warnings};
    table.stated_rate = time_stated_rate(text, (size_t)(strchrnul(table.csv.rest, '\n') - text));
    table.fps = own_fps > 0 ? own_fps : fps;
    const marbler_status status = read_keyframes(*track, &table, param, fps, error);
    if (status == MARBLER_OK) return status;
    free(*track);
    *track = NULL;
    error_prefix(error, "%s:%zu: ", source->path.chars, table.csv.line);
    return status;
}

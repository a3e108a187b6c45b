/* Finds a table's header, its units and its times, and steps through its rows. */
#include "scene/tables/table.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

marbler_status table_open(Table *table, char *text, marbler_error *error) {
    table->times = NO_COLUMN;
    table->csv = csv_start(text);
    table->stated_rate = time_stated_rate(text, (size_t)(strchrnul(table->csv.rest, '\n') - text));
    TRY(find_grouping(table, error));
    TRY(csv_next(&table->csv, &table->header, error));
    table->header_line = table->csv.line;
    if (table->header.count == 0) return BAD_INPUT(error, "the table is empty");
    for (int i = 0; i < table->header.count; i++)
        table->has_header |= !csv_is_figure(table->header.cells[i]);
    table->row = table->header;
    if (!table->has_header) return MARBLER_OK;
    TRY(table_next_row(table, error));
    if (!csv_has_units(&table->row, &table->header)) return MARBLER_OK;
    table->units = table->row;
    return table_next_row(table, error);
}

bool table_has_row(const Table *table) {
    static const char *const WORDS[] = {"total", "sum", "mean", "average", "end"};
    if (table->row.count == 0) return false;
    if (*table->csv.rest || (table->times > 0 && *table_cell(table, table->times))) return true;
    for (size_t i = 0; i < LENGTH_OF(WORDS); i++) {
        if (text_after(table->row.cells[0], WORDS[i])) return false;
    }
    return true;
}

marbler_status table_next_row(Table *table, marbler_error *error) {
    return csv_next(&table->csv, &table->row, error);
}

marbler_status table_check_width(const Table *table, marbler_error *error) {
    if (table->row.count <= table->header.count) return MARBLER_OK;
    return BAD_INPUT(error, "%d cells, but the first row has %d; is a decimal comma not in quotes?",
                     table->row.count, table->header.count);
}

/* A column that only has a unit of time could be a period or a delay, and counts only as the first
 * of all. */
int table_usual_times(const Table *table, const char *other_than) {
    int column = NO_COLUMN;
    TimeKind best = NOT_TIMES;
    for (int i = 0; i < table->header.count; i++) {
        const char *name = table->header.cells[i];
        if (time_kind_of(name) <= best || text_equals(name, other_than) ||
            (i > 0 && time_kind_of(name) == SPANS_OF_TIME) || table->header.count == 1)
            continue;
        best = time_kind_of(name);
        column = i;
    }
    return column;
}

marbler_status table_use_times(Table *table, int column, double fps, marbler_error *error) {
    const char *unit = column < table->units.count ? table->units.cells[column] : "";
    char name[2 * MAX_NAME];
    snprintf(name, sizeof name, csv_is_gap(unit) ? "%.60s" : "%.60s (%.60s)",
             table->header.cells[column], unit);
    table->times = column;
    table->base.fps = fps;
    return time_units_a_second(&table->base.units_a_second, name, fps, error);
}

/* An editor's timecodes start at one hour, and a log's at the time of day. */
marbler_status table_read_time(Table *table, double *seconds, marbler_error *error) {
    const char *cell = table_cell(table, table->times);
    if (!*cell)
        return BAD_INPUT(error, "column %d is empty, so the row has no time", table->times + 1);
    TRY(csv_time(&table->csv, cell, table->base, seconds, error));
    if (!table->has_read_a_time && strchr(cell, ':') && *seconds >= 3600) {
        table->start = *seconds;
        warnings_add(table->warnings, "%s: its first time, %.40s, is taken for second 0",
                     table->path, cell);
    }
    table->has_read_a_time = true;
    *seconds -= table->start;
    return fabs(*seconds) <= 1e9 ? MARBLER_OK
                                 : BAD_INPUT(error, "%s is past the limit of 1e9", cell);
}

void table_blame(const Table *table, marbler_error *error) {
    error_prefix(error, "%s:%zu: ", table->path, table->csv.line);
}

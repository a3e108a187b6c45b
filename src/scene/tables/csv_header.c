/* Finds a table's header, under any title and notes. */
#include "scene/tables/csv.h"

#include "base/text.h"

#include <string.h>

enum { MOST_LINES = 64, LONGEST_LINE = 1 << 15 };

typedef struct {
    const char *start;
    char text[LONGEST_LINE];
    Row row;
    int figures; /* cells that are numbers, times or named gaps */
    bool starts_with_figure;
} Line;

static bool read_line(Line *line, const char *start, char separator) {
    const size_t length = strcspn(start, "\n");
    if (length >= LONGEST_LINE) return false;
    *(char *)mempcpy(line->text, start, length) = '\0';
    Csv csv = {line->text, .separator = separator};
    if (!separator) csv.separator = csv_separator_of(line->text);
    if (csv_next(&csv, &line->row, NULL) != MARBLER_OK) return false;
    line->start = start;
    line->figures = 0;
    line->starts_with_figure = false;
    for (int i = line->row.count; i-- > 0;) {
        const char *cell = line->row.cells[i];
        if (!*cell) continue;
        line->starts_with_figure = csv_is_figure(cell);
        line->figures += line->starts_with_figure || (csv_is_gap(cell) && *cell != '-');
    }
    return true;
}

static bool is_unit(const char *cell) {
    static const char *const OTHERS[] = {"",     "-",  "%", "dB",    "dBFS",
                                         "LUFS", "Hz", "V", "share", "a.u."};
    for (size_t i = 0; i < LENGTH_OF(OTHERS); i++) {
        if (text_equals(cell, OTHERS[i])) return true;
    }
    return strchr("([", *cell) || strcasestr(cell, "mm:ss") ||
           (time_unit_called(cell, strlen(cell)) && !text_equals(cell, "time"));
}

bool csv_has_units(const Row *row, const Row *header) {
    bool are_all = row->count > 0 && row->count <= header->count;
    for (int i = 0; i < min_int(row->count, header->count); i++) {
        if (csv_is_figure(row->cells[i])) return false;
        are_all &= is_unit(row->cells[i]);
    }
    for (int i = 0; i < min_int(row->count, header->count); i++) {
        if (time_kind_of(header->cells[i]) == TIMES && *row->cells[i] && is_unit(row->cells[i]) &&
            row->count == header->count)
            return true;
    }
    return are_all && (header->count > 1 || !strchr(header->cells[0], ' '));
}

/* A name in a row of figures may have a tab or a semicolon in it. So a line that seems to have no
 * figures is also tried with the separator of the words above it. */
static bool read_under(Line *line, const char *start, char separator, const Line *words) {
    if (!read_line(line, start, separator)) return false;
    if (line->figures > 0 || separator || !words || words->row.count < 2) return true;
    return (read_line(line, start, csv_separator_of(words->start)) &&
            line->row.count == words->row.count && 2 * line->figures > line->row.count) ||
           read_line(line, start, separator);
}

/* The header is the last row of words that has figures under it. The search ends at the first
 * row that starts with a figure. */
const char *csv_find_header(const Csv *csv) {
    const char *header = NULL, *at = csv->rest;
    Line lines[2], *words = NULL, *line = lines;
    for (int i = 0; i < MOST_LINES && *at; i++, at = strchrnul(at, '\n'), at += *at == '\n') {
        if (csv_is_comment(at)) continue;
        if (!read_under(line, at, csv->separator, words)) break;
        if (line->row.count == 0) continue;
        if (line->figures == 0) {
            if (words && csv_has_units(&line->row, &words->row)) continue;
            words = line;
            line = &lines[line == lines];
            continue;
        }
        if (words && (!header || words->row.count >= line->row.count)) header = words->start;
        words = NULL;
        if (line->starts_with_figure) break;
    }
    return header ? header : csv->rest;
}

/* The "Keyframe Data" of After Effects has notes, and then a block for each property: a line
 * that says "Frame", and rows of a frame and its values. Each of those lines starts with a tab. */
double csv_from_after_effects(char *text) {
    const char *rate = strstr(text, "\n\tUnits Per Second\t"), *block = strstr(text, "\n\tFrame");
    double fps = 0;
    if (!text_after(text, "Adobe After Effects") || !rate || !block || block < rate) return 0;
    text_read_number(strchr(rate + 2, '\t') + 1, &fps);
    char *end = text;
    for (const char *at = text; at <= block; at++) {
        if (*at == '\n') *end++ = '\n';
    }
    const char *row = strchrnul(block + 1, '\n');
    end = stpcpy(end, "frame\tvalue");
    while (text_after(row, "\n\t") && row[2] >= '0' && row[2] <= '9') {
        const char *first = row + 2, *second = first + strcspn(first, "\t\n");
        const size_t length =
            (size_t)(second - first) + (*second == '\t' ? 1 + strcspn(second + 1, "\t\n") : 0);
        row = strchrnul(first, '\n');
        *end++ = '\n';
        end = (char *)memmove(end, first, length) + length;
    }
    *end = '\0';
    return fps >= 0.001 ? fps : 0;
}

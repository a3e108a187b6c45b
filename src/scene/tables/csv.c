/* Cuts a table's text into rows and cells, with quoting as in RFC 4180. */
#include "scene/tables/csv.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

/* A spreadsheet's #N/A, #DIV/0! or #NAME? is a cell, and skipping it would move the later rows. A
 * code fence is a comment. */
bool csv_is_comment(const char *line) {
    if (*line != '#') return text_after(line, "```");
    const char *end = line + 1 + strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return !(end > line + 1 && (*end == '!' || *end == '?')) && !text_after(line, "#N/A") &&
           !text_after(line, "#NV");
}

static void skip_comments(Csv *csv) {
    for (; csv_is_comment(csv->rest) || *csv->rest == '\n'; csv->next_line++) {
        csv->blanks += *csv->rest == '\n';
        csv->rest += strcspn(csv->rest, "\n");
        csv->rest += *csv->rest == '\n';
    }
}

/* Guesses the separator. A comma may be part of a name or a number, so it counts only if the
 * line has no other. A line with none is one column. */
char csv_separator_of(const char *line) {
    char found = '\0';
    for (bool is_quoted = false; *line && (is_quoted || *line != '\n'); line++) {
        is_quoted ^= *line == '"';
        if (is_quoted) continue;
        if (*line == '\t' || *line == ';') return *line;
        if (*line == ',' || *line == '|') found = *line;
    }
    return found;
}

Csv csv_start(char *text) {
    Csv csv = {.line = 1, .next_line = 1};
    const char *named = text_after(text, "sep="); /* Excel's way to say which */
    if (named && *named) {
        csv.separator = *named;
        *text = '#';
    }
    csv.rest = text;
    skip_comments(&csv);
    for (const char *header = csv_find_header(&csv); csv.rest < header; csv.rest++)
        csv.next_line += *csv.rest == '\n';
    if (!csv.separator) csv.separator = csv_separator_of(csv.rest);
    return csv;
}

/* Cuts the next cell out, and gives the letter that ended it. */
static marbler_status cut_cell(Csv *csv, const char **cell, char *ending, marbler_error *error) {
    char *from = csv->rest + strspn(csv->rest, " "), *start = from, *to = from;
    bool is_quoted = *from == '"';
    for (from += is_quoted; *from && (is_quoted || (*from != csv->separator && *from != '\n'));
         from++) {
        csv->next_line += *from == '\n';
        if (is_quoted && *from == '"' && from[1] != '"') {
            is_quoted = false;
        } else if (from[0] == NO_BREAK_SPACE[0] && from[1] == NO_BREAK_SPACE[1]) {
            *to++ = ' ';
            from++;
        } else {
            from += is_quoted && *from == '"';
            *to++ = *from;
        }
    }
    if (is_quoted) return BAD_INPUT(error, "a quote is never closed");
    *ending = *from;
    csv->rest = from + (*from != '\0');
    *to = '\0';
    text_trim_end(start);
    *cell = text_skip_spaces(start);
    return MARBLER_OK;
}

marbler_status csv_next(Csv *csv, Row *row, marbler_error *error) {
    row->count = 0;
    for (skip_comments(csv); row->count == 0 && *csv->rest; skip_comments(csv)) {
        csv->line = csv->next_line;
        char ending = ',';
        for (int i = 0; ending && ending != '\n'; i++) {
            if (i == MAX_COLUMNS)
                return BAD_INPUT(error, "a row has at most %d cells", MAX_COLUMNS);
            TRY(cut_cell(csv, &row->cells[i], &ending, error));
            if (*row->cells[i]) row->count = i + 1;
        }
        csv->next_line++;
        row->blanks_before = csv->blanks;
        csv->blanks = row->count > 0 ? 0 : csv->blanks + 1;
    }
    return MARBLER_OK;
}

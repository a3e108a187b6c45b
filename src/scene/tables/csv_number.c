/* Numbers and times, as the cells of tables spell them. */
#include "scene/tables/csv.h"

#include "base/error.h"
#include "base/text.h"
#include "base/unicode.h"

#include <stdio.h>

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool csv_is_gap(const char *cell) {
    if (is_digit(cell[*cell == '-'])) return false;
    static const char *const GAPS[] = {"",     "-",   "--",  "na",   "n/a",
                                       "#n/a", "#nv", "nan", "null", "none"};
    for (size_t i = 0; i < LENGTH_OF(GAPS); i++) {
        if (text_equals(cell, GAPS[i])) return true;
    }
    return false;
}

static bool starts_group(const char *text) { return strspn(text, "0123456789") == 3; }

/* Rewrites a cell with ASCII digits and signs, and with no spaces or apostrophes between
 * thousands. False if it is too long. */
static bool make_plain(char plain[MAX_NAME], const char *cell) {
    char *end = plain;
    while (*cell && end < plain + MAX_NAME - 1) {
        const int letter = next_letter(&cell);
        const bool may_group = letter == ' ' || letter == '\'' || letter == 0x2019 ||
                               letter == 0x2009 || letter == 0x202f;
        if (may_group && end > plain && is_digit(end[-1]) && starts_group(cell)) continue;
        *end++ = (char)(letter == 0x2212                       ? '-'
                        : letter >= 0xff01 && letter <= 0xff5e ? letter - 0xfee0
                        : letter >= 0 && letter < 0x80         ? letter
                                                               : '?');
    }
    *end = '\0';
    return !*cell;
}

/* The point or comma that must lie between thousands, because it occurs twice or before the
 * other mark. 0 if there is none. */
static char grouping_of(const char *plain) {
    const char *digits = plain + (*plain == '-' || *plain == '+'),
               *first = digits + strspn(digits, "0123456789");
    const bool has_second = first > digits && first <= digits + 3 && *first &&
                            strchr(".,", *first) && starts_group(first + 1) && first[4] &&
                            strchr(".,", first[4]);
    return (char)(has_second ? *first : 0);
}

/* A cell as programs write most: a sign, digits, and perhaps a point and more digits. A table may
 * have ten million, so these are read without being copied. */
typedef struct {
    bool is_simple, has_point;
    int whole_digits, decimals;
    double digits; /* all of them, as one whole number */
} SimpleNumber;

static SimpleNumber simple_number_in(const char *cell) {
    SimpleNumber number = {0};
    const char *at = cell + (*cell == '-');
    for (; is_digit(*at) || (*at == '.' && !number.has_point); at++) {
        number.has_point |= *at == '.';
        if (*at == '.') continue;
        number.digits = 10 * number.digits + (*at - '0');
        ++*(number.has_point ? &number.decimals : &number.whole_digits);
    }
    number.is_simple = !*at && number.whole_digits > 0 && at - cell < MAX_NAME;
    return number;
}

/* With up to 15 digits, both sides of the division are exact, so it rounds as strtod() would. */
static double simple_value(SimpleNumber number, const char *cell) {
    double value = 0, divisor = *cell == '-' ? -1 : 1;
    if (number.whole_digits + number.decimals > 15 && text_read_number(cell, &value)) return value;
    for (int i = 0; i < number.decimals; i++) divisor *= 10;
    return number.digits / divisor;
}

char csv_grouping_in(const char *cell) {
    if (simple_number_in(cell).is_simple) return 0;
    char plain[MAX_NAME];
    return (char)(make_plain(plain, cell) ? grouping_of(plain) : 0);
}

static void drop_groups(char *plain, char mark) {
    char *end = plain;
    for (const char *at = plain; *at; at++) {
        if (*at != mark || end == plain || !is_digit(end[-1]) || !starts_group(at + 1))
            *end++ = *at;
    }
    *end = '\0';
}

/* Beside "0,5", "1.000" is more likely a thousand than one, and so is "1,000" beside "0.5". */
static marbler_status check_mark(Csv *csv, const char *number, marbler_error *error) {
    const char *mark = strpbrk(number, ".,");
    if (!mark) return MARBLER_OK;
    char digits[MAX_NAME];
    snprintf(digits, sizeof digits, "%s", number);
    digits[mark - number] = ',';
    const bool may_group = text_has_thousands(digits + strspn(digits, "+-"));
    if (may_group && *mark == ',' && csv->separator == ',')
        return BAD_INPUT(error, "the comma in '%s' could mark decimals or thousands", number);
    Mark *own = *mark == ',' ? &csv->comma : &csv->point;
    *own = (Mark){true, own->may_group || may_group};
    if (csv->comma.is_used && csv->point.is_used && (csv->comma.may_group || csv->point.may_group))
        return BAD_INPUT(error, "numbers have both points and commas, and either could mark "
                                "thousands; save them without a thousands separator");
    return MARBLER_OK;
}

/* Leaves what follows the number in `unit`. */
static marbler_status read_number(Csv *csv, const char *cell, double *number, char unit[MAX_NAME],
                                  marbler_error *error) {
    const SimpleNumber simple = simple_number_in(cell);
    const bool mark_tells_nothing_new =
        !simple.has_point || csv->point.may_group || (csv->point.is_used && simple.decimals != 3);
    if (simple.is_simple && csv->grouping != '.' && mark_tells_nothing_new) {
        *number = simple_value(simple, cell);
        *unit = '\0';
        return MARBLER_OK;
    }
    char plain[MAX_NAME];
    const bool is_short = make_plain(plain, cell);
    const char grouping = (char)(csv->grouping ? csv->grouping : grouping_of(plain));
    if (grouping) drop_groups(plain, grouping);
    if (!grouping) TRY(check_mark(csv, plain, error));
    char *comma = strchr(plain, ',');
    if (comma) *comma = '.';
    const char *rest = is_short ? text_read_number(plain, number) : NULL;
    if (!rest) return BAD_INPUT(error, "expected a number, got '%.100s'", cell);
    stpcpy(unit, text_skip_spaces(rest));
    return MARBLER_OK;
}

marbler_status csv_number(Csv *csv, const char *cell, double *number, marbler_error *error) {
    char unit[MAX_NAME];
    TRY(read_number(csv, cell, number, unit, error));
    if (text_equals(unit, "%")) *number /= 100;
    return !*unit || text_equals(unit, "%") || text_equals(unit, "dB")
               ? MARBLER_OK
               : BAD_INPUT(error, "expected a number, got '%.100s'", cell);
}

/* MM:SS or HH:MM:SS, with any fraction, or a timecode, whose fourth part counts frames. */
static bool read_clock(const char *cell, double fps, double *seconds) {
    *seconds = 0;
    for (int part = 0; part < 4; part++) {
        const size_t digits = strspn(cell, "0123456789");
        if (digits == 0 || digits > (part == 0 ? 5 : 2)) return false;
        const double number = (double)strtol(cell, NULL, 10);
        if (part > 0 && number >= (part == 3 ? 240 : 60)) return false;
        *seconds = part == 3 ? *seconds + number / fps : 60 * *seconds + number;
        cell += digits;
        if (part > 0 && part < 3 && (*cell == '.' || *cell == ',')) {
            for (int place = 1; is_digit(*++cell); place++)
                *seconds += (*cell - '0') / pow(10, place);
            return !*cell;
        }
        if (!*cell) return part > 0;
        if (*cell != ':' && !(*cell == ';' && part == 2)) return false;
        cell++;
    }
    return false;
}

marbler_status csv_time(Csv *csv, const char *cell, TimeBase base, double *seconds,
                        marbler_error *error) {
    if (read_clock(cell, base.fps, seconds)) return MARBLER_OK;
    char unit[MAX_NAME];
    TRY(read_number(csv, cell, seconds, unit, error));
    const double *own = *unit ? time_unit_called(unit, strlen(unit)) : NULL;
    if (*unit && !own)
        return BAD_INPUT(error, "expected a number or a time such as 1:30.5, got '%.100s'", cell);
    *seconds /= !*unit ? base.units_a_second : *own > 0 ? *own : base.fps;
    return MARBLER_OK;
}

bool csv_is_figure(const char *cell) {
    return csv_number(&(Csv){0}, cell, &(double){0}, NULL) == MARBLER_OK ||
           csv_time(&(Csv){0}, cell, (TimeBase){1, 1}, &(double){0}, NULL) == MARBLER_OK;
}

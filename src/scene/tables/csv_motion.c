/* Sorts a table's rows into a trajectory for each marble, and fills in what rows leave out. */
#include "scene/tables/csv_motion.h"

#include "base/error.h"
#include "base/hash.h"
#include "scene/tables/table.h"

#include <stdio.h>

/* The limits of marble.position and marble.radius. */
#define FURTHEST 1000.0
#define LEAST_RADIUS 0.001

enum { MARBLE, X, Y, Z, QX, QY, QZ, QW, RADIUS, COLUMNS };

/* What each column may be called. The first name wins over the others. */
static const char *const NAMES[COLUMNS][8] = {{"marble", "name", "ball", "body", "object", "id"},
                                              {"x"},
                                              {"y"},
                                              {"z"},
                                              {"qx"},
                                              {"qy"},
                                              {"qz"},
                                              {"qw"},
                                              {"radius"}};

/* A hash table from names to marbles has this many slots, which is well over the most marbles. */
enum { SLOTS = 8192 };

typedef struct {
    Table table;
    const TracksFormat *format;
    Motion *motion; /* with room for the most marbles, of which `count` have been seen */
    int columns[COLUMNS];
    int16_t slots[SLOTS]; /* a marble's index plus 1, or 0 */
    int rows, gaps;
} Reading;

/* A unit may follow, as in "x (m)". */
static bool is_called(const char *heading, const char *name) {
    const char *rest = text_after(heading, name);
    return rest && strchr("([", *text_skip_spaces(rest));
}

static marbler_status find_column(int *column, const Row *header, const char *const *names,
                                  marbler_error *error) {
    for (*column = NO_COLUMN; *names && *column == NO_COLUMN; names++) {
        for (int i = 0; i < header->count; i++) {
            if (!is_called(header->cells[i], *names)) continue;
            if (*column != NO_COLUMN)
                return BAD_INPUT(error, "two columns are called '%s'", *names);
            *column = i;
        }
    }
    return MARBLER_OK;
}

static marbler_status find_columns(Reading *reading, marbler_error *error) {
    static const char NEEDED[] = "it needs time or frame, marble, x, y and z";
    Table *table = &reading->table;
    int *columns = reading->columns;
    if (!table->has_header) return BAD_INPUT(error, "there is no header; %s", NEEDED);
    for (int i = 0; i < COLUMNS; i++)
        TRY(find_column(&columns[i], &table->header, NAMES[i], error));
    const bool rotates =
        max_int(max_int(columns[QX], columns[QY]), max_int(columns[QZ], columns[QW])) != NO_COLUMN;
    for (int i = X; i <= (rotates ? QW : Z); i++) {
        if (columns[i] == NO_COLUMN)
            return BAD_INPUT(error, "the header has no '%s'; %s", *NAMES[i],
                             i <= Z ? NEEDED : "a rotation needs qx, qy, qz and qw");
    }
    const int times = table_usual_times(table, "");
    if (times == NO_COLUMN) return BAD_INPUT(error, "the header has no 'time'; %s", NEEDED);
    const TracksFormat *format = reading->format;
    return table_use_times(table, times,
                           format->fps > 0          ? format->fps
                           : table->stated_rate > 0 ? table->stated_rate
                                                    : format->usual_fps,
                           error);
}

/* "7", "07" and a spreadsheet's "7.0" are one marble. A table without the column has only one. */
static marbler_status read_name(const char **name, char digits[MAX_NAME], const Reading *reading,
                                marbler_error *error) {
    const char *cell = *name = table_cell(&reading->table, reading->columns[MARBLE]);
    double number = 0;
    if (reading->columns[MARBLE] == NO_COLUMN) {
        *name = "0";
    } else if (!*cell) {
        return BAD_INPUT(error, "the row does not say which marble it is of");
    } else if (strlen(cell) >= MAX_NAME) {
        return BAD_INPUT(error, "a marble's name is past the limit of %d bytes", MAX_NAME - 1);
    } else if ((*cell == '0' || cell[strspn(cell, "0123456789")]) &&
               csv_number(&(Csv){.grouping = reading->table.csv.grouping}, cell, &number, NULL) ==
                   MARBLER_OK &&
               number >= 0 && number < 1e15 && number == floor(number)) {
        snprintf(digits, MAX_NAME, "%lld", (long long)number);
        *name = digits;
    }
    return MARBLER_OK;
}

static marbler_status find_marble(Trajectory **found, Reading *reading, marbler_error *error) {
    char digits[MAX_NAME];
    const char *name = NULL;
    TRY(read_name(&name, digits, reading, error));
    Motion *motion = reading->motion;
    size_t slot = hash_text(name) % SLOTS;
    for (; reading->slots[slot] > 0; slot = (slot + 1) % SLOTS) {
        *found = &motion->trajectories[reading->slots[slot] - 1];
        if (strcmp((*found)->name, name) == 0) return MARBLER_OK;
    }
    if (motion->count == reading->format->most_marbles)
        return BAD_INPUT(error, "'%s' is past the limit of %d marbles", name, motion->count);
    *found = &motion->trajectories[motion->count++];
    reading->slots[slot] = (int16_t)motion->count;
    stpcpy((*found)->name, name);
    return MARBLER_OK;
}

/* A quarter turn about X takes +Z to +Y. A quaternion's axis turns as any direction does. */
static Vec3 upright(const TracksFormat *format, const double *xyz) {
    return format->is_z_up ? (Vec3){xyz[0], xyz[2], -xyz[1]} : (Vec3){xyz[0], xyz[1], xyz[2]};
}

/* A gap is read as NaN, and stays so in the waypoint until bridge_gaps(). */
static marbler_status read_waypoint(Waypoint *waypoint, Reading *reading, marbler_error *error) {
    const TracksFormat *format = reading->format;
    Table *table = &reading->table;
    double seconds = 0, cells[COLUMNS];
    TRY(table_read_time(table, &seconds, error));
    for (int i = X; i < COLUMNS; i++) {
        const char *cell = table_cell(table, reading->columns[i]);
        cells[i] = NAN;
        if (!csv_is_gap(cell)) TRY(csv_number(&table->csv, cell, &cells[i], error));
    }
    const Ball ball = {vec3_along(format->offset, upright(format, &cells[X]), format->scale),
                       cells[RADIUS] * format->scale};
    const Vec3 at = ball.centre;
    if (fabs(at.x) > FURTHEST || fabs(at.y) > FURTHEST || fabs(at.z) > FURTHEST)
        return BAD_INPUT(error, "[%g, %g, %g] is past the limit of %g; tracks.scale can shrink it",
                         at.x, at.y, at.z, FURTHEST);
    if (ball.radius < LEAST_RADIUS || ball.radius > FURTHEST)
        return BAD_INPUT(error, "expected a radius from %g to %g, after tracks.scale, got %g",
                         LEAST_RADIUS, FURTHEST, ball.radius);
    const Quaternion rotation = {upright(format, &cells[QX]), cells[QW]};
    const double length = sqrt(quaternion_dot(rotation, rotation));
    if (length < 0.5 || length > 2)
        return BAD_INPUT(error, "expected qx, qy, qz and qw to have a length of 1, got %g", length);
    *waypoint = waypoint_of(seconds, ball, quaternion_scale(rotation, 1 / length));
    return MARBLER_OK;
}

static marbler_status read_row(Reading *reading, marbler_error *error) {
    if (reading->rows++ == MAX_TRACK_ROWS)
        return BAD_INPUT(error, "tracks have at most two million rows");
    TRY(table_check_width(&reading->table, error));
    Waypoint waypoint;
    Trajectory *trajectory = NULL;
    TRY(read_waypoint(&waypoint, reading, error));
    TRY(find_marble(&trajectory, reading, error));
    if (isnan(waypoint.centre.x + waypoint.centre.y + waypoint.centre.z)) {
        reading->gaps++;
        return MARBLER_OK;
    }
    return trajectory_add(trajectory, waypoint) ? MARBLER_OK : NO_MEMORY(error);
}

static marbler_status read_rows(Reading *reading, char *text, marbler_error *error) {
    Table *table = &reading->table;
    TRY(table_open(table, text, error));
    const size_t first_line = table->csv.line;
    table->csv.line = table->header_line;
    TRY(find_columns(reading, error));
    table->csv.line = first_line;
    while (table_has_row(table)) {
        TRY(read_row(reading, error));
        TRY(table_next_row(table, error));
    }
    return reading->rows > 0 ? MARBLER_OK
                             : BAD_INPUT(error, "the table has no rows under its header");
}

/* ---- From rows to a trajectory ---- */

static int by_time(const void *a, const void *b) {
    const double gap = ((const Waypoint *)a)->seconds - ((const Waypoint *)b)->seconds;
    return (gap > 0) - (gap < 0);
}

/* A row that is simply repeated, as where two files were joined, counts once. */
static marbler_status put_in_order(Trajectory *trajectory, const Reading *reading,
                                   marbler_error *error) {
    Waypoint *first = trajectory->waypoints, *last = first;
    if (trajectory->count == 0)
        return BAD_INPUT(error, "no row of the marble '%s' has all of x, y and z",
                         trajectory->name);
    qsort(first, (size_t)trajectory->count, sizeof *first, by_time);
    for (const Waypoint *each = first + 1; each < first + trajectory->count; each++) {
        if (each->seconds > last->seconds) {
            *++last = *each;
        } else if (vec3_length(vec3_subtract(vec3_of(each->centre), vec3_of(last->centre))) > 0) {
            return reading->columns[MARBLE] == NO_COLUMN
                       ? BAD_INPUT(error, "two rows are at %g s, and the header has no 'marble'",
                                   each->seconds)
                       : BAD_INPUT(error, "the marble '%s' is in two places at %g s",
                                   trajectory->name, each->seconds);
        }
    }
    trajectory->count = (int)(last - first) + 1;
    return MARBLER_OK;
}

static bool lacks(const Waypoint *at, int column) {
    return isnan(column == RADIUS ? at->radius : at->rotation[0]);
}

static void fill_in(Waypoint *at, int column, const Waypoint *from, const Waypoint *to) {
    const double share =
        from == to ? 0 : (at->seconds - from->seconds) / (to->seconds - from->seconds);
    if (column == RADIUS) {
        at->radius = (float)mix(from->radius, to->radius, share);
    } else {
        *at = waypoint_of(at->seconds, waypoint_ball(at),
                          quaternion_mix(waypoint_rotation(from), waypoint_rotation(to), share));
    }
}

/* Fills in the RADIUS, or the rotation for QX, from the rows on either side. False if no row has
 * one. */
static bool bridge_gaps(Trajectory *trajectory, int column, int *gaps) {
    Waypoint *all = trajectory->waypoints;
    int before = -1; /* the last row so far that has one */
    for (int after = 0; after < trajectory->count; after++) {
        if (lacks(&all[after], column)) continue;
        for (int i = before + 1; i < after; i++, ++*gaps)
            fill_in(&all[i], column, &all[before < 0 ? after : before], &all[after]);
        before = after;
    }
    if (before < 0) return false;
    for (int i = before + 1; i < trajectory->count; i++, ++*gaps)
        fill_in(&all[i], column, &all[before], &all[before]);
    return true;
}

/* A radius is often given only in a marble's first row, so its gaps are not counted. */
static marbler_status finish(Trajectory *trajectory, Reading *reading, marbler_error *error) {
    TRY(put_in_order(trajectory, reading, error));
    trajectory->sets_radius = bridge_gaps(trajectory, RADIUS, &(int){0});
    trajectory->sets_rotation = bridge_gaps(trajectory, QX, &reading->gaps);
    for (int i = 1; i < trajectory->count && trajectory->sets_rotation; i++) {
        Waypoint *at = &trajectory->waypoints[i - 1];
        at->turn = float3_of(turn_between(waypoint_rotation(at), waypoint_rotation(at + 1)));
    }
    return MARBLER_OK;
}

/* A name that is spelt another way in one row makes another marble. */
static void warn_of_strays(Motion *motion, const Reading *reading) {
    for (int i = 0; i < motion->count && reading->rows >= 2 * motion->count; i++) {
        const char *name = motion->trajectories[i].name;
        if (motion->trajectories[i].count == 1 && name[strspn(name, "0123456789")])
            warnings_add(&motion->warnings,
                         "%s: the marble '%s' has only one row, and so stands still; is its name "
                         "misspelt?",
                         reading->format->path, name);
    }
}

static marbler_status read_motion(Reading *reading, char *text, marbler_error *error) {
    Motion *motion = reading->motion;
    const char *path = reading->format->path;
    motion->count = 0;
    marbler_status status = read_rows(reading, text, error);
    if (status != MARBLER_OK) table_blame(&reading->table, error);
    TRY(status);
    for (int i = 0; i < motion->count; i++) {
        Trajectory *trajectory = &motion->trajectories[i];
        status = finish(trajectory, reading, error);
        if (status != MARBLER_OK) error_prefix(error, "%s: ", path);
        TRY(status);
        motion->end = greater(motion->end, trajectory->waypoints[trajectory->count - 1].seconds);
    }
    warn_of_strays(motion, reading);
    if (reading->gaps > 0)
        warnings_add(&motion->warnings,
                     "%s: %d of its rows lack a value, and are bridged from those round them", path,
                     reading->gaps);
    return MARBLER_OK;
}

marbler_status motion_from_csv(Motion **motion, char *text, const TracksFormat *format,
                               marbler_error *error) {
    *motion = motion_create(format->most_marbles);
    Reading *reading = calloc(1, sizeof *reading);
    marbler_status status = *motion && reading ? MARBLER_OK : NO_MEMORY(error);
    if (status == MARBLER_OK) {
        reading->table.path = format->path;
        reading->table.warnings = &(*motion)->warnings;
        reading->format = format;
        reading->motion = *motion;
        status = read_motion(reading, text, error);
    }
    free(reading);
    return status;
}

/* Reads the lists and ranges of --vary and --seeds, and numbers their combinations. */
#include "axes.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"
#include "base/unicode.h"

#include <math.h>
#include <stdlib.h>

int tile_count(const Axes *axes) {
    int count = 1;
    for (int i = 0; i < axes->count; i++) count *= axes->items[i].count;
    return count;
}

const char *tile_value(const Axes *axes, int tile, int axis) {
    for (int faster = axis + 1; faster < axes->count; faster++) tile /= axes->items[faster].count;
    return axes->items[axis].values[tile % axes->items[axis].count];
}

static bool is_slow(const Axis *axis) {
    static const char *const PREFIXES[] = {
        "seed", "maps", "environment.map", "surface.roughness", "surface.scratches", "film.size"};
    for (size_t i = 0; i < LENGTH_OF(PREFIXES); i++) {
        if (text_after(key_within_item(axis->key), PREFIXES[i])) return true;
    }
    return false;
}

int tile_at_step(const Axes *axes, int step) {
    int tile = 0;
    for (int slow = 0; slow <= 1; slow++) {
        for (int i = axes->count - 1, stride = 1; i >= 0; stride *= axes->items[i--].count) {
            if (is_slow(&axes->items[i]) != slow) continue;
            tile += step % axes->items[i].count * stride;
            step /= axes->items[i].count;
        }
    }
    return tile;
}

static marbler_status start_axis(Axes *axes, const char *key, size_t length, marbler_error *error) {
    if (axes->count == MAX_AXES)
        return BAD_INPUT(error, "a sweep varies at most %d keys", MAX_AXES);
    Axis *axis = &axes->items[axes->count++];
    snprintf(axis->key, MAX_KEY, "%.*s", (int)length, key);
    for (const Axis *earlier = axes->items; earlier < axis; earlier++) {
        if (strcasecmp(earlier->key, axis->key) == 0)
            return BAD_INPUT(error, "%s is varied twice", axis->key);
    }
    axis->values = calloc(MAX_TILES, sizeof *axis->values);
    return axis->values ? MARBLER_OK : NO_MEMORY(error);
}

/* Adds a value to the last axis, without the spaces round it. */
static marbler_status add_value(Axes *axes, const char *text, size_t length, marbler_error *error) {
    Axis *axis = &axes->items[axes->count - 1];
    for (; length > 0 && strchr(" \t", *text); length--) text++;
    while (length > 0 && strchr(" \t", text[length - 1])) length--;
    char *value = strndup(text, length);
    if (!value) return NO_MEMORY(error);
    if (axis->count < MAX_TILES) {
        axis->values[axis->count++] = value;
        if (tile_count(axes) <= MAX_TILES) return MARBLER_OK;
    } else {
        free(value);
    }
    return BAD_INPUT(error, "a sweep has at most %d pictures", MAX_TILES);
}

static bool read_number(const char *text, size_t length, double *number) {
    char digits[MAX_KEY], *end = NULL;
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    *number = strtod(digits, &end);
    return end > digits && !end[strspn(end, " ")] && isfinite(*number);
}

static marbler_status add_item(Axes *axes, const char *text, size_t length, marbler_error *error) {
    const char *end = text + length, *dots = memmem(text, length, "..", 2),
               *colon = memchr(text, ':', length);
    double from = 0, to = 0, count = 0;
    if (!dots || (colon && colon < dots) || !read_number(text, (size_t)(dots - text), &from) ||
        !read_number(dots + 2, (size_t)((colon ? colon : end) - dots - 2), &to))
        return add_value(axes, text, length, error);
    const marbler_param *param = param_named(axes->items[axes->count - 1].key);
    const bool is_whole = param && param->type != MARBLER_REAL;
    const int width = *text == '0' ? (int)fmin((double)strspn(text, "0123456789"), MAX_KEY)
                                   : 0; /* seeds 01..12 */
    if (!colon && is_whole) count = fabs(to - from) + 1;
    if ((colon && !read_number(colon + 1, (size_t)(end - colon - 1), &count)) || count < 1 ||
        count != floor(count))
        return BAD_INPUT(error, "expected FROM..TO:COUNT, as in 0.2..1:5, got '%.*s'", (int)length,
                         text);
    for (int i = 0; i < count; i++) {
        const double value = count > 1 ? (from * (count - 1 - i) + to * i) / (count - 1) : from;
        char digits[2 * MAX_KEY];
        TRY(add_value(axes, digits,
                      (size_t)snprintf(digits, sizeof digits, is_whole ? "%0*.17g" : "%0*.6g",
                                       width, is_whole ? round(value) : value),
                      error));
    }
    return MARBLER_OK;
}

/* The length of a list's first item. A comma ends it, unless that is inside brackets or inside
 * quotes that open the item. */
static size_t item_length(const char *item) {
    const char *at = item + strspn(item, " ");
    if ((*at == '"' || *at == '\'') && strchr(at + 1, *at)) at = strchr(at + 1, *at);
    for (int depth = 0; *at && (depth > 0 || *at != ','); at++)
        depth += (strchr("[({", *at) != NULL) - (strchr("])}", *at) != NULL);
    return (size_t)(at - item);
}

marbler_status axes_add(Axes *axes, const char *text, marbler_error *error) {
    const char *item = strchr(text, '=');
    if (!item) return BAD_INPUT(error, "--vary takes KEY=VALUES, not '%s'", text);
    TRY(start_axis(axes, text, strcspn(text, " ="), error));
    const bool is_seed = strcasecmp(key_within_item(axes->items[axes->count - 1].key), "seed") == 0;
    while (*item++) {
        const size_t length = is_seed ? strcspn(item, ",") : item_length(item);
        TRY(add_item(axes, item, length, error));
        item += length;
    }
    return MARBLER_OK;
}

marbler_status axes_add_seeds(Axes *axes, const char *path, marbler_error *error) {
    char *text = NULL;
    TRY(start_axis(axes, "seed", strlen("seed"), error));
    marbler_status status = marbler_read_text(path, &text, error);
    char *rest = text;
    for (size_t number = 1; status == MARBLER_OK && rest; number++) {
        const char *line = strsep(&rest, "\n");
        if (!text_is_utf8(line)) {
            status =
                BAD_INPUT(error, "%s:%zu: not UTF-8 text; save the list as UTF-8", path, number);
        } else if (line[strspn(line, " \t")]) {
            status = add_value(axes, line, strlen(line), error);
        }
    }
    free(text);
    return status == MARBLER_OK && tile_count(axes) == 0
               ? BAD_INPUT(error, "'%s' has no seeds in it", path)
               : status;
}

void axes_free(Axes *axes) {
    for (Axis *axis = axes->items; axis < axes->items + axes->count; axis++) {
        for (int i = 0; i < axis->count; i++) free(axis->values[i]);
        free(axis->values);
    }
}

/* Parses the values that have several parts: vectors, colours, and lists of stops, lamps or
 * spheres. */
#include "scene/values/value.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *read_yaml_number(const char *text, double *number) {
    const size_t digits = text_after(text, "0x") ? strspn(text + 2, "0123456789abcdefABCDEF") : 0;
    if (digits == 0) return text_read_number(text, number);
    *number = (double)strtoull(text, NULL, 16);
    return text + 2 + digits;
}

bool parse_numbers(const Param *param, const char *text, double *numbers, int count) {
    const char *separators = param->type == MARBLER_SIZE ? ",xX" : ",";
    const bool whole = param->type == MARBLER_WHOLE || param->type == MARBLER_SIZE;
    const bool bracketed = count > 1 && *text == '[';
    text += bracketed;
    for (int i = 0; i < count; i++) {
        if (i > 0 && !(*text && strchr(separators, *text++))) return false;
        text = (param->type == MARBLER_SIZE && !bracketed ? text_read_number : read_yaml_number)(
            text_skip_spaces(text), &numbers[i]);
        if (!text || numbers[i] < param->min || numbers[i] > param->max) return false;
        if (whole && numbers[i] != floor(numbers[i])) return false;
        text = text_skip_spaces(text);
    }
    return strcmp(text, bracketed ? "]" : "") == 0;
}

bool parse_color(const Param *param, const char *text, Color *color) {
    double rgb[3];
    if (!parse_numbers(param, text, rgb, 3)) return css_color_parse(text, color);
    *color = (Color){{(float)rgb[0], (float)rgb[1], (float)rgb[2]}};
    return true;
}

enum { MAX_ITEM = 128, MAX_ITEMS = MAX_SPHERES };

typedef char Item[MAX_ITEM];

/* Cuts "[a, [b, c], d(e, f)]" at its outer commas. Returns how many items it has, or -1. */
static int split(const char *text, Item items[MAX_ITEMS]) {
    if (*text++ != '[') return -1;
    int count = 0;
    for (text = text_skip_spaces(text); *text != ']';
         text = text_skip_spaces(text + (*text == ','))) {
        const char *start = text;
        for (int depth = 0; *text && (depth > 0 || !strchr(",]", *text)); text++)
            depth += (*text == '[' || *text == '(') - (*text == ']' || *text == ')');
        if (!*text || count == MAX_ITEMS || text - start >= MAX_ITEM) return -1;
        snprintf(items[count], MAX_ITEM, "%.*s", (int)(text - start), start);
        text_trim_end(items[count++]);
    }
    return text[1] ? -1 : count;
}

/* Cuts a last word such as "0.8" or "80%" off an item. NaN if there is none. */
static float take_place(char *item) {
    char *space = strrchr(item, ' ');
    double place = 0;
    const char *unit = space ? text_read_number(space + 1, &place) : NULL;
    if (!unit || (*unit && strcmp(unit, "%") != 0)) return NAN;
    place /= *unit ? 100 : 1;
    *space = '\0';
    text_trim_end(item);
    return (float)place;
}

/* As in a CSS gradient, stops without a place share the room between those that have one. */
static bool spread(Stops *stops) {
    for (int i = 0; i < stops->count; i++) {
        const float before = i > 0 ? stops->places[i - 1] : 0;
        int next = i;
        while (next < stops->count && isnan(stops->places[next])) next++;
        const float after = next < stops->count ? stops->places[next] : 1;
        if (after < before || after > 1) return false;
        if (next > i) stops->places[i] = before + (after - before) / (float)(next - i + 1);
    }
    return true;
}

bool parse_stops(const Param *param, const char *text, Stops *stops) {
    Item items[MAX_ITEMS];
    Stops parsed = {.count = split(text, items)};
    if (parsed.count < 0 || parsed.count > MAX_STOPS) return false;
    for (int i = 0; i < parsed.count; i++) {
        parsed.places[i] = take_place(items[i]);
        if (!parse_color(param, items[i], &parsed.colors[i])) return false;
    }
    if (!spread(&parsed)) return false;
    *stops = parsed;
    return true;
}

bool parse_lamps(const Param *param, const char *text, Lamps *lamps) {
    Item items[MAX_ITEMS];
    Lamps parsed = {.count = split(text, items)};
    if (parsed.count > MAX_LAMPS) return false;
    for (int i = 0; i < parsed.count; i++) {
        double numbers[4] = {[3] = 1};
        if (!parse_numbers(param, items[i], numbers, 3) &&
            !parse_numbers(param, items[i], numbers, 4))
            return false;
        for (int k = 0; k < 4; k++) parsed.places[i][k] = (float)numbers[k];
    }
    if (parsed.count >= 0) *lamps = parsed;
    return parsed.count >= 0;
}

/* Does the same as split(), but also takes a list with no brackets. */
static int split_loosely(const char *text, Item items[MAX_ITEMS]) {
    Text bracketed;
    snprintf(bracketed.chars, MAX_TEXT, "[%.*s]", MAX_TEXT - 3, text);
    const int count = split(text, items);
    return count < 0 ? split(bracketed.chars, items) : count;
}

bool parse_choices(const Param *param, const char *text, unsigned *bits) {
    Item items[MAX_ITEMS];
    const int count = split_loosely(text, items);
    unsigned parsed = 0;
    for (int i = 0, choice = 0; i < count; i++) {
        if (text_equals(items[i], "all")) {
            for (choice = 0; param->choices[choice]; choice++) parsed |= 1U << choice;
            continue;
        }
        if (!parse_choice(param, items[i], &choice)) return false;
        parsed |= 1U << choice;
    }
    if (count >= 0) *bits = parsed;
    return count >= 0;
}

bool parse_colors(const Param *param, const char *text, Colors *colors) {
    Colors parsed = {.count = 1};
    if (!parse_color(param, text, parsed.colors)) {
        Item items[MAX_ITEMS];
        parsed.count = split_loosely(text, items);
        const bool may_be_empty = text_equals(param->default_value, "[]");
        if (may_be_empty && text_equals(text, "none")) parsed.count = 0;
        if (parsed.count < (may_be_empty ? 0 : 1) || parsed.count > MAX_COLORS) return false;
        for (int i = 0; i < parsed.count; i++)
            if (!parse_color(param, items[i], &parsed.colors[i])) return false;
    }
    *colors = parsed;
    return true;
}

bool parse_spheres(const Param *param, const char *text, Spheres *spheres) {
    Item items[MAX_ITEMS];
    Spheres parsed = {.count = split(text, items)};
    for (int i = 0; i < parsed.count; i++) {
        double n[4];
        if (!parse_numbers(param, items[i], n, 4)) return false;
        float *place = parsed.places[i];
        for (int k = 0; k < 4; k++) place[k] = (float)n[k];
        if (place[3] <= 0 ||
            vec3_length((Vec3){place[0], place[1], place[2]}) + place[3] > 1 + 1e-6)
            return false;
    }
    if (parsed.count >= 0) *spheres = parsed;
    return parsed.count >= 0;
}

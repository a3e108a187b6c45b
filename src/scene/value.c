#include "scene/value.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads "[a, b, c]" or "a, b, c", all within the parameter's range. */
static bool parse_numbers(const Param *param, const char *text, double *numbers, int count) {
    const char *separators = param->type == TYPE_SIZE ? ",xX" : ",";
    const bool whole = param->type == TYPE_WHOLE || param->type == TYPE_SIZE;
    const bool bracketed = count > 1 && *text == '[';
    text += bracketed;
    for (int i = 0; i < count; i++) {
        if (i > 0 && !(*text && strchr(separators, *text++))) return false;
        text = text_read_number(text_skip_spaces(text), &numbers[i]);
        if (!text || numbers[i] < param->min || numbers[i] > param->max) return false;
        if (whole && numbers[i] != floor(numbers[i])) return false;
        text = text_skip_spaces(text);
    }
    return strcmp(text, bracketed ? "]" : "") == 0;
}

static bool parse_switch(const char *text, bool *on) {
    static const char *const NAMES[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < LENGTH_OF(NAMES); i++) {
        if (!text_equals(text, NAMES[i])) continue;
        *on = i % 2;
        return true;
    }
    return false;
}

static bool parse_choice(const Param *param, const char *text, int *choice) {
    for (int i = 0; param->choices[i]; i++) {
        if (!text_equals(text, param->choices[i])) continue;
        *choice = i;
        return true;
    }
    return false;
}

/* "rrggbb" or "rgb", in sRGB. */
static bool parse_hex(const char *digits, Color *color) {
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 3 && length != 6)) return false;
    const int bits = length == 6 ? 8 : 4;
    const unsigned long code = strtoul(digits, NULL, 16), full = (1U << bits) - 1;
    for (int c = 0; c < 3; c++) {
        color->rgb[c] =
            (float)srgb_to_linear((double)(code >> (2 - c) * bits & full) / (double)full);
    }
    return true;
}

static bool parse_color(const Param *param, const char *text, Color *color) {
    if (*text == '#') return parse_hex(text + 1, color);
    double rgb[3];
    if (!parse_numbers(param, text, rgb, 3)) return false;
    *color = (Color){{(float)rgb[0], (float)rgb[1], (float)rgb[2]}};
    return true;
}

static bool parse_auto_color(const Param *param, const char *text, AutoColor *field) {
    AutoColor value = {.is_auto = text_equals(text, "auto")};
    if (!value.is_auto && !parse_color(param, text, &value.color)) return false;
    *field = value;
    return true;
}

static bool parse_numeric(const Param *param, const char *text, void *field) {
    double n[3];
    const int count = param->type == TYPE_VECTOR ? 3 : param->type == TYPE_SIZE ? 2 : 1;
    if (!parse_numbers(param, text, n, count)) return false;
    if (param->type == TYPE_WHOLE) *(int *)field = (int)n[0];
    if (param->type == TYPE_REAL) *(double *)field = n[0];
    if (param->type == TYPE_SIZE) *(Size *)field = (Size){(int)n[0], (int)n[1]};
    if (param->type == TYPE_VECTOR) *(Vec3 *)field = (Vec3){n[0], n[1], n[2]};
    return true;
}

static bool parse_text(const Param *param, const char *text, Text *field) {
    if (!*text) return false;
    const bool is_keyword = param->type == TYPE_IMAGE && text_equals(text, param->choices[0]);
    snprintf(field->chars, sizeof field->chars, "%s", is_keyword ? "" : text);
    return true;
}

static bool parse(const Param *param, const char *text, void *field) {
    switch (param->type) {
    case TYPE_WHOLE:
    case TYPE_REAL:
    case TYPE_SIZE:
    case TYPE_VECTOR: return parse_numeric(param, text, field);
    case TYPE_SWITCH: return parse_switch(text, field);
    case TYPE_CHOICE: return parse_choice(param, text, field);
    case TYPE_COLOR: return parse_color(param, text, field);
    case TYPE_COLOR_OR_AUTO: return parse_auto_color(param, text, field);
    case TYPE_TEXT:
    case TYPE_IMAGE: return parse_text(param, text, field);
    }
    return false;
}

/* A comma with a digit on each side, in a value that has too many commas. */
static bool has_decimal_comma(const Param *param, const char *text) {
    const bool is_triple = param->type == TYPE_VECTOR || param->type == TYPE_COLOR ||
                           param->type == TYPE_COLOR_OR_AUTO;
    if (!is_triple && param->type != TYPE_REAL) return false;
    int commas = 0;
    bool between_digits = false;
    for (const char *at = strchr(text, ','); at; at = strchr(at + 1, ','), commas++) {
        between_digits |=
            at > text && at[-1] >= '0' && at[-1] <= '9' && at[1] >= '0' && at[1] <= '9';
    }
    return between_digits && commas > (is_triple ? 2 : 0);
}

static marbler_status explain(const Param *param, const char *text, marbler_error *error) {
    char got[256];
    if (!*text) return value_refuse(param, "nothing", error);
    const int length = snprintf(got, sizeof got, "'%.100s'", text);
    char *hint = got + length;
    const size_t room = sizeof got - (size_t)length;
    if (param->type == TYPE_CHOICE) {
        Nearest nearest = {0};
        for (const char *const *choice = param->choices; *choice; choice++) {
            nearest_offer(&nearest, *choice, text_distance(text, *choice));
        }
        snprintf(hint, room, "; did you mean '%s'?", nearest.name);
    } else if (has_decimal_comma(param, text)) {
        snprintf(hint, room, "; write a decimal point, not a comma");
    }
    return value_refuse(param, got, error);
}

marbler_status value_parse(const Param *param, const char *text, void *fields,
                           marbler_error *error) {
    if (strnlen(text, MAX_TEXT) == MAX_TEXT) {
        return BAD_INPUT(error, "%s: the value is past the limit of %d bytes", param->about.key,
                         MAX_TEXT - 1);
    }
    Text value;
    char *end = stpcpy(value.chars, text_skip_spaces(text));
    while (end > value.chars && !*text_skip_spaces(end - 1)) *--end = '\0';
    /* Spaces round a seed or a file name are part of it. */
    const bool is_literal = param->type == TYPE_TEXT || param->type == TYPE_IMAGE;
    if (parse(param, is_literal ? text : value.chars, (char *)fields + param->offset)) {
        return MARBLER_OK;
    }
    return explain(param, value.chars, error);
}

marbler_status value_refuse(const Param *param, const char *got, marbler_error *error) {
    return BAD_INPUT(error, "%s: expected %s, got %s", param->about.key, param->about.accepts, got);
}

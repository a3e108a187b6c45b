/* Parses a value of any type from text. If that fails, it explains the likeliest slip. */
#include "scene/values/value.h"

#include "base/error.h"
#include "base/quaternion.h"
#include "base/text.h"
#include "base/unicode.h"

#include <stdio.h>
#include <string.h>

static bool parse_switch(const char *text, bool *on) {
    static const char *const NAMES[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < LENGTH_OF(NAMES); i++) {
        if (!text_equals(text, NAMES[i])) continue;
        *on = i % 2;
        return true;
    }
    return false;
}

bool parse_choice(const Param *param, const char *text, int *choice) {
    for (int i = 0; param->choices[i]; i++) {
        if (!text_equals(text, param->choices[i])) continue;
        *choice = i;
        return true;
    }
    return false;
}

static bool parse_auto_color(const Param *param, const char *text, AutoColor *field) {
    AutoColor value = {.is_auto = text_equals(text, "auto")};
    if (!value.is_auto && !parse_color(param, text, &value.color)) return false;
    *field = value;
    return true;
}

static bool parse_numeric(const Param *param, const char *text, void *field) {
    double n[3] = {0};
    const int count = numbers_in(param);
    if (param->type == MARBLER_SIZE && strspn(text, "0123456789") <= 2 && text_has_thousands(text))
        return false;
    const bool is_square = param->type == MARBLER_SIZE && parse_numbers(param, text, n, 1);
    if (!is_square && !parse_numbers(param, text, n, count)) return false;
    if (param->type == MARBLER_WHOLE) *(int *)field = (int)n[0];
    if (param->type == MARBLER_REAL) *(double *)field = n[0];
    if (param->type == MARBLER_SIZE) *(Size *)field = (Size){(int)n[0], (int)n[is_square ? 0 : 1]};
    if (is_vector(param)) *(Vec3 *)field = (Vec3){n[0], n[1], n[2]};
    return true;
}

/* A text may be empty only if its default is. */
/* People type few digits, so the length is put right. One that is right already is left as it is,
 * so that a saved value reads back to the last bit. */
static bool parse_rotation(const char *text, Vec3 *field) {
    static const Param NUMBERS = {.type = MARBLER_VECTOR, .min = -2, .max = 2};
    double n[4];
    if (!parse_numbers(&NUMBERS, text, n, 4)) return false;
    const Quaternion typed = {{n[0], n[1], n[2]}, n[3]};
    const double squared = quaternion_dot(typed, typed);
    if (squared < 0.25 || squared > 4) return false;
    *field = quaternion_pack(fabs(squared - 1) < 1e-12 ? typed : quaternion_normalize(typed));
    return true;
}

static bool parse_text(const Param *param, const char *text, Text *field) {
    if (!text_is_utf8(text) || (!*text && *param->default_value)) return false;
    *field = (Text){""}; /* recipes that hold a text are compared byte by byte */
    stpcpy(field->chars, text);
    return true;
}

static bool parse_source(const Param *param, const char *text, Source *field) {
    Source source = {.keyword = FROM_FILE};
    if (!*text) return false;
    if (!parse_choice(param, text, &source.keyword)) stpcpy(source.path.chars, text);
    *field = source;
    return true;
}

/* Only an empty list of marbles or lamps is a plain value. The yaml folder reads any other. */
static bool parse_empty_list(const char *text, int *count) {
    const bool is_empty = text_equals(text, "[]") || text_equals(text, "none");
    if (is_empty) *count = 0;
    return is_empty;
}

static bool parse(const Param *param, const char *text, void *field) {
    switch (param->type) {
    case MARBLER_WHOLE:
    case MARBLER_REAL:
    case MARBLER_SIZE:
    case MARBLER_PAIR:
    case MARBLER_VECTOR: return parse_numeric(param, text, field);
    case MARBLER_ROTATION: return parse_rotation(text, field);
    case MARBLER_SWITCH: return parse_switch(text, field);
    case MARBLER_CHOICE: return parse_choice(param, text, field);
    case MARBLER_COLOR: return parse_color(param, text, field);
    case MARBLER_COLOR_OR_AUTO: return parse_auto_color(param, text, field);
    case MARBLER_STOPS: return parse_stops(param, text, field);
    case MARBLER_LAMPS: return parse_lamps(param, text, field);
    case MARBLER_COLORS: return parse_colors(param, text, field);
    case MARBLER_SPHERES: return parse_spheres(param, text, field);
    case MARBLER_CHOICES: return parse_choices(param, text, field);
    case MARBLER_LIGHTS:
    case MARBLER_MARBLES: return parse_empty_list(text, field);
    case MARBLER_TEXT: return parse_text(param, text, field);
    case MARBLER_IMAGE: return parse_source(param, text, field);
    }
    return false;
}

/* A comma with a digit on each side, in a value that has too many commas. */
static bool has_decimal_comma(const Param *param, const char *text) {
    const bool is_triple = param->type == MARBLER_VECTOR || param->type == MARBLER_COLOR ||
                           param->type == MARBLER_COLOR_OR_AUTO;
    if (!is_triple && param->type != MARBLER_REAL && !is_vector(param)) return false;
    if (strchr(text, '.')) return false; /* whoever typed it uses decimal points */
    int commas = 0;
    bool between_digits = false;
    for (const char *at = strchr(text, ','); at; at = strchr(at + 1, ','), commas++) {
        between_digits |=
            at > text && at[-1] >= '0' && at[-1] <= '9' && at[1] >= '0' && at[1] <= '9';
    }
    return between_digits && commas >= (is_triple ? 3 : numbers_in(param));
}

Nearest param_nearest_choice(const Param *param, const char *text) {
    Nearest nearest = {0};
    for (const char *const *choice = param->choices; *choice; choice++)
        nearest_offer(&nearest, *choice, text_distance(text, *choice));
    return nearest;
}

static marbler_status explain(const Param *param, const char *text, marbler_error *error) {
    char got[256];
    if (!*text) return value_refuse(param, "nothing", error);
    if (!text_is_utf8(text)) return value_refuse(param, "text that is not UTF-8", error);
    const int length = snprintf(got, sizeof got, "'%.100s'", text);
    char *hint = got + length;
    const size_t room = sizeof got - (size_t)length;
    if (has_curly_quote(text)) {
        snprintf(hint, room, "; " CURLY_QUOTE_HINT);
    } else if (param->type == MARBLER_CHOICE) {
        snprintf(hint, room, "%s",
                 did_you_mean(text, param_nearest_choice(param, text).name).chars);
    } else if (css_color_is_translucent(text)) {
        snprintf(hint, room, "; a colour here has no alpha, so leave that out");
    } else if (strchr(text, '(') && !strchr(text, ')')) {
        snprintf(hint, room, "; between braces, a value with commas needs quotes");
    } else if ((param->type == MARBLER_COLOR || param->type == MARBLER_COLOR_OR_AUTO) &&
               parse_numbers(&(Param){.type = MARBLER_VECTOR, .max = UINT8_MAX}, text,
                             (double[3]){0}, 3)) {
        snprintf(hint, room, "; a list is linear light, so for sRGB codes write rgb(R, G, B)");
    } else if (has_decimal_comma(param, text)) {
        snprintf(hint, room, "; write a decimal point, not a comma");
    }
    return value_refuse(param, got, error);
}

marbler_status value_parse(const Param *param, const char *text, void *fields,
                           marbler_error *error) {
    if (strnlen(text, MAX_TEXT) == MAX_TEXT) {
        return BAD_INPUT(error, "%s: the value is past the limit of %d bytes", param->key,
                         MAX_TEXT - 1);
    }
    Text value;
    stpcpy(value.chars, text_skip_spaces(text));
    text_trim_end(value.chars);
    /* Spaces round a seed or a file name are part of it. */
    const bool is_literal = param->type == MARBLER_TEXT || param->type == MARBLER_IMAGE;
    if (parse(param, is_literal ? text : value.chars, (char *)fields + param->offset)) {
        return MARBLER_OK;
    }
    return explain(param, value.chars, error);
}

marbler_status value_refuse(const Param *param, const char *got, marbler_error *error) {
    return BAD_INPUT(error, "%s: expected %s, got %s", param->key, param->accepts, got);
}

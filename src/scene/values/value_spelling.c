/* Writes values as text that parses to the very same value. */
#include "scene/values/value.h"

#include "base/quaternion.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static char *spell_list(char *end, const double *numbers, int count, bool are_floats) {
    for (int i = 0; i < count; i++)
        end = text_write_number(stpcpy(end, i ? ", " : "["), numbers[i], are_floats);
    return stpcpy(end, "]");
}

/* Writes "#rrggbb" if that is exact, since most colours were typed so, and otherwise [r, g, b]. */
static char *spell_color(char *end, Color color) {
    int codes[3];
    for (int c = 0; c < 3; c++) codes[c] = (int)round(255 * linear_to_srgb(fminf(color.rgb[c], 1)));
    const int length = sprintf(end, "#%02x%02x%02x", codes[0], codes[1], codes[2]);
    Color coded;
    bool is_exact = css_color_parse(end, &coded);
    for (int c = 0; c < 3; c++) is_exact = is_exact && coded.rgb[c] == color.rgb[c];
    return is_exact
               ? end + length
               : spell_list(end, (double[]){color.rgb[0], color.rgb[1], color.rgb[2]}, 3, true);
}

/* `places` may be NULL. */
static void spell_colors(char *end, const Color *colors, const float *places, int count) {
    end = stpcpy(end, "[");
    for (int i = 0; i < count; i++) {
        end = spell_color(stpcpy(end, i ? ", " : ""), colors[i]);
        if (places) end = text_write_number(stpcpy(end, " "), places[i], true);
    }
    stpcpy(end, "]");
}

static void spell_places(char *end, const float (*places)[4], int count) {
    end = stpcpy(end, "[");
    for (int i = 0; i < count; i++) {
        const float *place = places[i];
        end = spell_list(stpcpy(end, i ? ", " : ""),
                         (double[]){place[0], place[1], place[2], place[3]}, 4, true);
    }
    stpcpy(end, "]");
}

static void spell_choices(char *end, const Param *param, unsigned bits) {
    end = stpcpy(end, "[");
    for (int i = 0; param->choices[i]; i++) {
        if (bits >> i & 1) end = stpcpy(stpcpy(end, end[-1] == '[' ? "" : ", "), param->choices[i]);
    }
    stpcpy(end, "]");
}

void value_spell_vector(Text *text, const Param *param, Vec3 value) {
    if (param->type == MARBLER_WHOLE || param->type == MARBLER_REAL) {
        text_write_number(text->chars, value.x, false);
    } else if (is_vector(param)) {
        spell_list(text->chars, (double[]){value.x, value.y, value.z, quaternion_unpack(value).w},
                   min_int(numbers_in(param), 4), false);
    } else {
        spell_color(text->chars, (Color){{(float)value.x, (float)value.y, (float)value.z}});
    }
}

static const char *word_of(const Param *param, const void *field) {
    const Source *source = field;
    switch (param->type) {
    case MARBLER_SWITCH: return *(const bool *)field ? "true" : "false";
    case MARBLER_CHOICE: return param->choices[*(const int *)field];
    case MARBLER_TEXT: return ((const Text *)field)->chars;
    case MARBLER_IMAGE:
        return source->keyword == FROM_FILE ? source->path.chars : param->choices[source->keyword];
    case MARBLER_COLOR_OR_AUTO: return ((const AutoColor *)field)->is_auto ? "auto" : NULL;
    case MARBLER_LIGHTS: return *(const int *)field > 0 ? NULL : "[]";
    case MARBLER_MARBLES: return *(const int *)field > 0 ? "a list" : "[]";
    default: return NULL;
    }
}

void value_spell(Text *text, const Param *param, const void *fields) {
    const void *field = (const char *)fields + param->offset;
    const char *word = word_of(param, field);
    if (word) {
        stpcpy(text->chars, word);
    } else if (param->type == MARBLER_LIGHTS) {
        sprintf(text->chars, "a list of %d", *(const int *)field);
    } else if (param->type == MARBLER_SIZE) {
        const Size *size = field;
        spell_list(text->chars, (double[]){size->width, size->height}, 2, false);
    } else if (param->type == MARBLER_CHOICES) {
        spell_choices(text->chars, param, *(const unsigned *)field);
    } else if (param->type == MARBLER_STOPS) {
        const Stops *stops = field;
        spell_colors(text->chars, stops->colors, stops->places, stops->count);
    } else if (param->type == MARBLER_COLORS) {
        const Colors *colors = field;
        spell_colors(text->chars, colors->colors, NULL, colors->count);
    } else if (param->type == MARBLER_LAMPS) {
        const Lamps *lamps = field;
        spell_places(text->chars, lamps->places, lamps->count);
    } else if (param->type == MARBLER_SPHERES) {
        const Spheres *spheres = field;
        spell_places(text->chars, spheres->places, spheres->count);
    } else {
        value_spell_vector(text, param, value_fetch(param, fields));
    }
}

/* Most keys are numbers, which take far longer to spell than to compare. */
bool values_are_equal(const Param *param, const void *fields, const void *others) {
    if (can_blend(param) && !word_of(param, (const char *)fields + param->offset) &&
        !word_of(param, (const char *)others + param->offset)) {
        const Vec3 own = value_fetch(param, fields), other = value_fetch(param, others);
        return own.x == other.x && own.y == other.y && own.z == other.z;
    }
    Text own, other;
    value_spell(&own, param, fields);
    value_spell(&other, param, others);
    return strcmp(own.chars, other.chars) == 0;
}

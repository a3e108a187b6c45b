/* Values from and to text. Files and `--set` both come through here, so they accept the same
 * things. */
#pragma once

#include "base/text.h"
#include "scene/color/css_color.h"
#include "scene/values/param.h"

/* Stores a value in the parameter's field of `fields`, or leaves the field alone and says why. */
marbler_status value_parse(const Param *param, const char *text, void *fields,
                           marbler_error *error);

/* Says what the parameter expects, and that it `got` something else. */
marbler_status value_refuse(const Param *param, const char *got, marbler_error *error);

/* How many numbers make a value; 0 if it is not made of a fixed count of them. */
int numbers_in(const Param *param);

static inline bool is_vector(const Param *param) {
    return param->type == MARBLER_VECTOR || param->type == MARBLER_PAIR ||
           param->type == MARBLER_ROTATION;
}

/* ---- Values that can be blended, and so can have keyframes ---- */

/* True of numbers, vectors, rotations and colours. The functions below treat each of those as a
 * Vec3, in which a lone number is x, and a rotation is packed by quaternion_pack(). */
bool can_blend(const Param *param);

Vec3 value_fetch(const Param *param, const void *fields);

Vec3 value_in_range(const Param *param, Vec3 value);

/* Stores a value, clamped to the parameter's range. */
void value_store(const Param *param, Vec3 value, void *fields);

Nearest param_nearest_choice(const Param *param, const char *text);

/* ---- Lists and colours. A parser that returns false has left its field alone ---- */

/* Reads "[a, b, c]" or "a, b, c", all within the parameter's range. */
bool parse_numbers(const Param *param, const char *text, double *numbers, int count);

bool parse_choice(const Param *param, const char *text, int *choice);
bool parse_choices(const Param *param, const char *text, unsigned *bits);
bool parse_color(const Param *param, const char *text, Color *color);
bool parse_stops(const Param *param, const char *text, Stops *stops);
bool parse_lamps(const Param *param, const char *text, Lamps *lamps);
bool parse_colors(const Param *param, const char *text, Colors *colors);
bool parse_spheres(const Param *param, const char *text, Spheres *spheres);

/* ---- Values as text that parses to the very same value ---- */

void value_spell(Text *text, const Param *param, const void *fields);

/* Whether a parameter has the same value in two sets of fields. */
bool values_are_equal(const Param *param, const void *fields, const void *others);

/* Spells a value of a parameter that can be blended. */
void value_spell_vector(Text *text, const Param *param, Vec3 value);

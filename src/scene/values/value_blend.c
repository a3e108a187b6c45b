/* Reads and writes numbers, vectors and colours as a Vec3, which is how keyframes blend them. */
#include "scene/values/value.h"

static bool is_color(const Param *param) {
    return param->type == MARBLER_COLOR || param->type == MARBLER_COLOR_OR_AUTO;
}

int numbers_in(const Param *param) {
    static const int NUMBERS[MARBLER_ROTATION + 1] = {
        [MARBLER_WHOLE] = 1,  [MARBLER_REAL] = 1,  [MARBLER_SIZE] = 2,    [MARBLER_PAIR] = 2,
        [MARBLER_VECTOR] = 3, [MARBLER_COLOR] = 3, [MARBLER_ROTATION] = 4};
    return NUMBERS[param->type];
}

bool can_blend(const Param *param) {
    return param->type == MARBLER_WHOLE || param->type == MARBLER_REAL || is_vector(param) ||
           is_color(param);
}

Vec3 value_fetch(const Param *param, const void *fields) {
    const void *field = (const char *)fields + param->offset;
    if (is_vector(param)) return *(const Vec3 *)field;
    if (param->type == MARBLER_WHOLE) return (Vec3){*(const int *)field, 0, 0};
    if (param->type == MARBLER_REAL) return (Vec3){*(const double *)field, 0, 0};
    const float *rgb = ((const Color *)field)->rgb;
    return (Vec3){rgb[0], rgb[1], rgb[2]};
}

Vec3 value_in_range(const Param *param, Vec3 value) {
    return (Vec3){clamp(value.x, param->min, param->max), clamp(value.y, param->min, param->max),
                  clamp(value.z, param->min, param->max)};
}

void value_store(const Param *param, Vec3 value, void *fields) {
    void *field = (char *)fields + param->offset;
    value = value_in_range(param, value);
    if (is_vector(param)) *(Vec3 *)field = value;
    if (param->type == MARBLER_WHOLE) *(int *)field = (int)round(value.x);
    if (param->type == MARBLER_REAL) *(double *)field = value.x;
    if (param->type == MARBLER_COLOR_OR_AUTO) ((AutoColor *)field)->is_auto = false;
    if (is_color(param))
        *(Color *)field = (Color){{(float)value.x, (float)value.y, (float)value.z}};
}

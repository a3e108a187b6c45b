#include "scene/value.h"

static bool is_color(const Param *param) {
    return param->type == TYPE_COLOR || param->type == TYPE_COLOR_OR_AUTO;
}

bool value_can_blend(const Param *param) {
    return param->type == TYPE_WHOLE || param->type == TYPE_REAL || param->type == TYPE_VECTOR ||
           is_color(param);
}

Vec3 value_fetch(const Param *param, const void *fields) {
    const void *field = (const char *)fields + param->offset;
    if (param->type == TYPE_VECTOR) return *(const Vec3 *)field;
    if (param->type == TYPE_WHOLE) return (Vec3){*(const int *)field, 0, 0};
    if (param->type == TYPE_REAL) return (Vec3){*(const double *)field, 0, 0};
    const float *rgb = ((const Color *)field)->rgb;
    return (Vec3){rgb[0], rgb[1], rgb[2]};
}

void value_store(const Param *param, Vec3 value, void *fields) {
    void *field = (char *)fields + param->offset;
    value = (Vec3){clamp(value.x, param->min, param->max), clamp(value.y, param->min, param->max),
                   clamp(value.z, param->min, param->max)};
    if (param->type == TYPE_VECTOR) *(Vec3 *)field = value;
    if (param->type == TYPE_WHOLE) *(int *)field = (int)round(value.x);
    if (param->type == TYPE_REAL) *(double *)field = value.x;
    if (param->type == TYPE_COLOR_OR_AUTO) ((AutoColor *)field)->is_auto = false;
    if (is_color(param))
        *(Color *)field = (Color){{(float)value.x, (float)value.y, (float)value.z}};
}

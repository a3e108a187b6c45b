/* Values from text. Files and `--set` both come through here, so they accept the same things. */
#pragma once

#include "base/text.h"
#include "scene/param.h"

/* Stores a value in the parameter's field of `fields`, or leaves the field alone and says why. */
marbler_status value_parse(const Param *param, const char *text, void *fields,
                           marbler_error *error);

/* Says what the parameter expects, and that it `got` something else. */
marbler_status value_refuse(const Param *param, const char *got, marbler_error *error);

/* Numbers, vectors and colours can be blended, and so keyed. These see any of them as a vector. */
Vec3 value_fetch(const Param *param, const void *fields);

/* It is clamped to the parameter's range. */
void value_store(const Param *param, Vec3 value, void *fields);

Nearest param_nearest_choice(const Param *param, const char *text);

/* Values from text. Files and `--set` both come through here, so they accept the same things. */
#pragma once

#include "scene/param.h"

/* Stores a value in the parameter's field of `fields`, or leaves the field alone and says why. */
marbler_status value_parse(const Param *param, const char *text, void *fields,
                           marbler_error *error);

/* Says what the parameter expects, and that it `got` something else. */
marbler_status value_refuse(const Param *param, const char *got, marbler_error *error);

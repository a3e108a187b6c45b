/* Values that are lists. Each parser is false, and leaves its field alone, if the text is wrong. */
#pragma once

#include "scene/param.h"

/* Reads "[a, b, c]" or "a, b, c", all within the parameter's range. */
bool parse_numbers(const Param *param, const char *text, double *numbers, int count);

bool parse_color(const Param *param, const char *text, Color *color);
bool parse_stops(const Param *param, const char *text, Stops *stops);
bool parse_lamps(const Param *param, const char *text, Lamps *lamps);

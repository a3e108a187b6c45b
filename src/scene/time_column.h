/* What a column's name says about times, as in "t", "Time (ms)" or "frame_number". */
#pragma once

#include <marbler/marbler.h>

typedef enum { NOT_TIMES, FRAME_NUMBERS, TIMES } TimeKind;

TimeKind time_kind_of(const char *name);

/* How many of the column's units make a second. It refuses a unit that it does not know. */
marbler_status time_units_a_second(double *units, const char *name, double fps,
                                   marbler_error *error);

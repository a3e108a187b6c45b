/* Keyframes from a column of a table. */
#pragma once

#include "scene/track.h"

/* Makes a track, to free(), from the text of the source's file, which it cuts up. */
marbler_status track_from_csv(Track **track, const CsvSource *source, char *text,
                              const Param *param, double fps, marbler_error *error);

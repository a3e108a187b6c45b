/* Reads a table of *tracks*: a row for each marble at each time, as a simulator writes it. */
#pragma once

#include "scene/time/trajectory.h"

#include <marbler/marbler.h>

enum { MAX_TRACK_ROWS = 2000000, MAX_TRACK_BYTES = 256 << 20 };

/* How a table's numbers become the scene's. */
typedef struct {
    const char *path;
    bool is_z_up;
    double scale;
    Vec3 offset;      /* is added last */
    double fps;       /* of a column of frames; 0 leaves it to the table's notes */
    double usual_fps; /* if those state none */
    int most_marbles;
} TracksFormat;

/* Makes a trajectory for each marble, in the order of their first rows. A marble that has a number
 * is named by its plain digits. This cuts up the text. Release the motion even after a failure. */
marbler_status motion_from_csv(Motion **motion, char *text, const TracksFormat *format,
                               marbler_error *error);

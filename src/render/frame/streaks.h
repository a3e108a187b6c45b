/* Where motion blur surely shows, as worked out from how far the marbles and the camera move. A
 * star, a flake or a scratch is too small for any sparse look at the picture to find its streak. */
#pragma once

#include "render/frame/integrator.h"

typedef struct {
    Box *boxes; /* of pixels */
    int count;
} Streaks;

/* From one view of each of `count` instants. Free `boxes` even after a failure. */
marbler_status streaks_create(Streaks *streaks, const Integrator *instants, int count,
                              marbler_error *error);

/* Refuses a scene with a *clash*: two marbles that overlap too far, or a camera inside a marble. */
#pragma once

#include "scene/resolve/resolve.h"

/* Checks the marbles' first places, and all that has keyframes through the whole animation. A
 * camera that only orbits is left to check_clashes(), since it may pass through a marble in
 * frames that nobody renders. */
marbler_status check_keyed_clashes(const Resolved *resolved, marbler_error *error);

/* Checks the frames that are about to be rendered, in a scene that has passed
 * check_keyed_clashes(). Of very many frames, it checks a sample. */
marbler_status check_clashes(const Resolved *resolved, const int *frames, int count,
                             marbler_error *error);

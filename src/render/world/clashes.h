/* Marbles that overlap, and a camera that is inside one. */
#pragma once

#include "scene/resolve/resolve.h"

/* Through the whole animation, for what has keyframes. An orbit may go anywhere in frames that
 * nobody asks for. */
marbler_status check_keyed_clashes(const Resolved *resolved, marbler_error *error);

/* In some frames of a scene that has passed that check. Of very many, it looks at a sample. */
marbler_status check_clashes(const Resolved *resolved, const int *frames, int count,
                             marbler_error *error);

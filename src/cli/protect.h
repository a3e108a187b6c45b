#pragma once

#include <marbler/marbler.h>

/* Refuses an output that is a scene's own file, or one that the scene names. Both names may be
 * NULL. */
marbler_status protect_scene(const char *name, const marbler_scene *scene, const char *output,
                             marbler_error *error);

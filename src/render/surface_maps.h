/* The maps that are wrapped round the marble. Free each even after a failure. */
#pragma once

#include "base/isa.h"
#include "image/map.h"
#include "scene/scene.h"

/* `shown` is how many texels round the equator the picture can tell apart. */
marbler_status make_height_map(Map *map, const marbler_scene *scene, int shown, Isa isa,
                               marbler_error *error);
marbler_status make_displacement_map(Map *map, const marbler_scene *scene, int shown, Isa isa,
                                     marbler_error *error);
marbler_status make_scratch_map(Map *map, const marbler_scene *scene, int shown,
                                marbler_error *error);

/* The width of map that rough glass lets show, or 0 if it hides nothing. */
int frosted_width(const marbler_scene *scene);

/* The irradiance on a marble's outer surface, by its normal. A classic marble is shaded by it. In
 * glass it stands for the light on fine paint, which gets its main lamps from their own volumes. */
#pragma once

#include "render/transport/bake/bake.h"

/* The lamps' part, with the shadows and the caustics of other marbles. Free the image even after a
 * failure. */
marbler_status light_surface_by_lamps(Image *lamps, const Bake *bake, int marble);

/* Gathers all other light, and replaces the map by the sum of the two. */
marbler_status gather_surface_light(Map *irradiance, const Image *lamps, const Bake *bake,
                                    int marble);

/* Adds one lamp's light at some normals. `shares` are from find_illumination(). */
DECLARE_KERNEL(add_lamp_light, Span3 *irradiance, const Span3 *normals, const Span3 *shares,
               int count, const Lamp *lamp);

/* The light that a glass ball focuses on the floor. */
#pragma once

#include "base/isa.h"
#include "image/map.h"
#include "light/key_light.h"
#include "light/spectrum.h"

/* The map holds multiples of the key light's own irradiance. A point (x, z) of the floor is at
 * u = dot(along, (x, 1, z)) in it, and at v likewise by `across`. */
typedef struct {
    Map map;
    Vec3 along, across;
} Caustic;

/* The ball has a radius of 1, and its centre is `height` over the origin. Free the map even after a
 * failure. */
marbler_status caustic_create(Caustic *caustic, const KeyLight *key, const Spectrum *spectrum,
                              double height, Isa isa, marbler_error *error);

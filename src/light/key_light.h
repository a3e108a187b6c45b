/* A panorama's *key light*: the brightest compact source above the horizon. It aims
 * inner_light.outside, and tells whether a classic marble has a sun to reflect. Shadows and
 * caustics do not use it: they come from the lamps of lamps.h. */
#pragma once

#include "base/color.h"
#include "image/image.h"

typedef struct {
    Vec3 direction; /* towards the light, and always above the horizon */
    double radius;  /* in radians */
    Color direct,
        ambient; /* a white floor's radiance from the light, and from the rest of the sky */
} KeyLight;

marbler_status key_light_find(KeyLight *key, const Image *panorama, marbler_error *error);

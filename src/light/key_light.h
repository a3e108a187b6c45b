/* An environment as a floor sees it: one light that casts a shadow, and the rest of the sky. */
#pragma once

#include "base/color.h"
#include "image/image.h"

typedef struct {
    Vec3 direction;        /* towards it, above the horizon */
    double radius;         /* in radians */
    Color direct, ambient; /* the radiance that each gives a white floor */
} KeyLight;

marbler_status key_light_find(KeyLight *key, const Image *panorama, marbler_error *error);

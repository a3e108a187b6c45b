/* Approximates an environment by a few directional lights, with Paul Debevec's median cut
 * (2005). */
#pragma once

#include "base/color.h"
#include "image/image.h"

enum { FAR_LIGHTS = 32 };

typedef struct {
    Vec3 direction;
    float share; /* the solid angle that it stands for, over 4 pi; it may be 0 */
    Color light; /* its part of the environment's mean radiance */
} FarLight;

marbler_status far_lights_find(FarLight lights[FAR_LIGHTS], const Image *panorama,
                               marbler_error *error);

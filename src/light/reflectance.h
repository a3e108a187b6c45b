/* The surface half of the split sum: how much light a GGX surface reflects towards the eye. */
#pragma once

#include "base/isa.h"

#include <stdint.h>

/* Fine enough to read without interpolation. */
enum { REFLECTANCE_STEPS = 4096 };

/* For each cosine of the view angle from 0 to 1, the reflectance is F0 * scale + bias, where F0
 * is the Fresnel reflectance head on. */
typedef struct {
    uint16_t scale_and_bias[REFLECTANCE_STEPS + GATHER_WORDS][2]; /* both span [0, 1] */
} Reflectance;

void reflectance_integrate(Reflectance *reflectance, double alpha);

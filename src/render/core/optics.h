/* The optical constants of a marble's body. */
#pragma once

#include "base/color.h"

typedef struct {
    int refracts; /* if not, as in the classic model, rays go straight on and the rest is unused */
    float ior;    /* the index of refraction */
    Color log2_transmittance; /* of one radius of the glass */
} Optics;

/* The log2 of one radius's transmittance, from the colour that one diameter leaves of white. */
static inline Color log2_transmittance_of(Color tint) {
    for (int c = 0; c < 3; c++) tint.rgb[c] = (float)(log2(fmax(tint.rgb[c], 1e-12)) / 2);
    return tint;
}

static inline bool absorbs(Color log2_transmittance) {
    return color_peak(color_scale(log2_transmittance, -1)) > 0;
}

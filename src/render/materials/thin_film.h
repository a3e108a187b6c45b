/* Thin-film interference, as on a soap bubble. Light is reflected at both faces of a clear film,
 * and each wavelength cancels or adds by the film's thickness. The reflectance is tabulated, and
 * thin_film_simd.h reads it. */
#pragma once

#include "render/assets/assets.h"

BEGIN_RECIPES
typedef struct {
    /* The reflectance in red, green and blue. Its columns go from grazing to head on, and its rows
     * are ROW_THICKNESS apart, from 0. NULL if there is no film. */
    const Map *reflectance;
    float thickness, variation; /* as in the keys of surface.iridescence */
    float drift[2];             /* how far the swirls have moved through their noise */
    float bare_f0;              /* the reflectance of what lies under the film, head on */
    uint32_t seed;
} ThinFilm;
END_RECIPES

/* In nanometres. */
enum { ROW_THICKNESS = 8 };

/* `drift` is as in Progress. */
ThinFilm acquire_thin_film(Lease *lease, const MarbleParams *params, const double drift[2]);

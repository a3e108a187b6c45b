/* An environment, made ready for shading one surface. */
#pragma once

#include "image/map.h"
#include "light/prefilter.h"
#include "light/reflectance.h"

typedef struct {
    Map reflection; /* by the direction of the mirror ray */
    Map diffuse;    /* irradiance / pi, by the normal */
    Map scenery;    /* unblurred; empty unless it was asked for */
    Reflectance reflectance;
} Lighting;

typedef struct {
    const char *path; /* NULL for the studio */
    Lobe lobe;
    bool wants_scenery;
} LightingRecipe;

/* Free the lighting even after a failure. */
marbler_status lighting_create(Lighting *lighting, const LightingRecipe *recipe, Isa isa,
                               marbler_error *error);
void lighting_free(Lighting *lighting);

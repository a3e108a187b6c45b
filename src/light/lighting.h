/* An environment, made ready for shading one surface. */
#pragma once

#include "image/map.h"
#include "light/key_light.h"
#include "light/prefilter.h"
#include "light/reflectance.h"
#include "scene/param.h"

/* Maps that were not asked for are empty. */
typedef struct {
    Map reflection; /* by the direction of the mirror ray; it has levels for glass */
    Map refraction; /* the same for rays that went through glass */
    Map diffuse;    /* irradiance / pi, by the normal */
    Map scenery;    /* unblurred */
    Reflectance *reflectance;
    KeyLight key;
} Lighting;

typedef struct {
    const Source *source;
    bool is_glass, wants_scenery, wants_key;
    Lobe reflection, refraction;
    int scenery_width; /* the most that the picture can show */
} LightingRecipe;

/* Free the lighting even after a failure. */
marbler_status lighting_create(Lighting *lighting, const LightingRecipe *recipe, Isa isa,
                               marbler_error *error);
void lighting_free(Lighting *lighting);

/* A brighter or dimmer view of the same maps. */
Lighting lighting_scaled(Lighting lighting, double brightness);

/* An environment, made ready for shading one surface. */
#pragma once

#include "light/reflectance.h"
#include "light/surroundings.h"

/* All that depends on the surface's roughness. */
typedef struct {
    Map reflection;           /* by the direction of the mirror ray; it has levels for glass */
    Map refraction;           /* the same for rays that went through glass */
    Reflectance *reflectance; /* of the classic model */
} Gloss;

typedef struct {
    bool is_glass;
    Lobe reflection, refraction;
} GlossRecipe;

/* Free the gloss even after a failure. */
marbler_status gloss_create(Gloss *gloss, const Surroundings *surroundings,
                            const GlossRecipe *recipe, Isa isa, marbler_error *error);
void gloss_free(Gloss *gloss);

/* A view of both, at some brightness. */
typedef struct {
    Map reflection, refraction, diffuse, scenery;
    const Reflectance *reflectance;
    KeyLight key;
} Lighting;

Lighting lighting_of(const Surroundings *surroundings, const Gloss *gloss, double brightness);

/* The light that falls on the paint inside one marble: the environment's irradiance, less the key
 * light where other paint shadows it. */
#pragma once

#include "render/lights/environment.h"
#include "render/world/marble.h"

typedef struct {
    Map irradiance; /* over pi, by the normal in the world's axes; empty in the dark */
    Map glossy;     /* the environment as metal paint mirrors it */
    Rotation to_world;
    Rotation to_key; /* from the marble's axes to ones whose z points at the key light */
    Vec3 key;        /* the direction to it, in the marble's axes */
    Color key_light; /* on white paint that faces it */
    Voxels shadow;   /* the transmittance of the paint towards it, in its axes; may be empty */
} PaintLight;

PaintLight acquire_paint_light(Lease *lease, const Marble *marble, Environment environment);

BEGIN_RECIPES
typedef struct {
    Shape shapes[SHAPE_KINDS];
    Rotation axes; /* the key light's, in the marble's */
    int shape_count, side;
} ShadowRecipe;
END_RECIPES

DECLARE_KERNEL(cast_shadow_row, const Voxels *shadow, const ShadowRecipe *recipe, int row);

/* The shapes of smoke that the seed generates. */
#pragma once

#include "render/interior/interior.h"

/* Generated shapes are stirred by shears: each slides space along one way, by a sine wave along
 * another. Like a fluid's own flow, that folds and stretches but keeps volumes. */
enum { SHEARS = 12 };

BEGIN_RECIPES
typedef struct {
    Float3 cycles; /* of the wave, in one radius */
    Float3 slide;  /* at its crest, in radii */
    float phase;
} Shear;

typedef struct {
    int shape, side;
    float turn;
    uint32_t seed;
    Float3 drift; /* of its noise */
    Shear shears[SHEARS];
} SmokeRecipe;
END_RECIPES

enum { MOST_SHAPE_SIDE = 256 };

DECLARE_KERNEL(fill_shape_layer, uint32_t *cells, const SmokeRecipe *recipe, int layer);

const Voxels *acquire_smoke_shape(Lease *lease, const InteriorSpec *spec);

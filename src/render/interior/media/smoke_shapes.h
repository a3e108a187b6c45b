/* The generated shapes of smoke, such as ink and a galaxy. Each is a simple figure that is
 * distorted by domain warping, and baked into a grid of densities. */
#pragma once

#include "render/core/span.h"
#include "render/interior/interior.h"

/* The warp is a chain of shears. Each slides space in one direction, by a sine wave that runs at
 * right angles to it. Like a fluid's flow, that folds and stretches shapes but keeps their
 * volumes. */
enum { SHEARS = 12 };

BEGIN_RECIPES
typedef struct {
    Float3 cycles; /* the wave's direction, times its cycles in one radius */
    Float3 slide;  /* the displacement at the wave's crest, in radii */
    float phase;
} Shear;

typedef struct {
    int shape, side;
    float turn;
    uint32_t seed;
    Float3 drift; /* the offset of the shape's noise */
    Shear shears[SHEARS];
} SmokeRecipe;
END_RECIPES

/* The density at each point, as a 16-bit code. */
DECLARE_KERNEL(find_shape_densities, uint16_t *codes, const SmokeRecipe *recipe,
               const Span3 *points, int count);

typedef struct {
    Voxels densities;
    Voxels clearance; /* as in clearance.h */
} SmokeGrid;

/* The `make` and the `free` of a SmokeGrid, whose recipe is a SmokeRecipe. It is recycled. */
marbler_status make_smoke_grid(void *asset, const void *recipe, const Context *context,
                               marbler_error *error);
void free_smoke_grid(void *asset);

const SmokeGrid *acquire_smoke_shape(Lease *lease, const InteriorSpec *spec);

/* Probe rays measure the error that a spoke grid would have, without building it. Each probe is
 * marched once exactly, and again with just one axis of the grid made coarse. */
#pragma once

#include "render/accel/spokes/grid.h"

BEGIN_RECIPES
typedef struct {
    Cloud cloud;
    double gain, veil, behind; /* these, `tolerance`, `rays` and `tonemap` are as in Accuracy */
    CloudField field;
    Cone cone;
    Vec3 axis; /* towards the camera, in the marble's axes */
    double tolerance, rays;
    int64_t tonemap;
} GridRecipe;
END_RECIPES

typedef enum {
    GRID_SPOKES,
    GRID_RINGS,
    GRID_ANGLES,
    GRID_SLICES,
    GRID_LIGHT,
    GRID_STEPS,
    GRID_KNOTS,
    GRID_AXES
} GridAxis;

enum { LEAST_PROBES = 16 * MAX_LANES, MOST_PROBES = 64 * LEAST_PROBES };

/* What the march of MAX_LANES probes finds: the cloud's first planes (see cloud.h). */
typedef struct {
    float planes[PLANE_LATER][MAX_LANES];
} ProbePlanes;

/* What MAX_LANES probes see. Three values are the colour as a display would code it. Three more
 * are V in a data pass or, in glass, what the light from behind the cloud adds to each code. That
 * light is only guessed, so its error is kept apart, where it cannot cancel the colour's. */
enum { PROBE_VALUES = 6 };
typedef struct {
    float values[PROBE_VALUES][MAX_LANES];
} ProbeResult;

typedef struct {
    double rings[MAX_LANES], turns[MAX_LANES];
    RingRays rays;
    Fan fan;
    ProbeResult exact;
} ProbeGroup;

typedef struct {
    const GridRecipe *recipe;
    Cloud cloud; /* the recipe's, perhaps with fewer steps */
    Rotation axes;
    GridRange range;
    Isa isa;
    int count;
    ProbeGroup groups[MOST_PROBES / MAX_LANES];
} Probes;

/* Places `count` probes and marches their reference values. Any prefix of the probes also
 * covers the picture evenly. */
void probes_cast(Probes *probes, const GridRecipe *recipe, StepBudget budget, int count, Isa isa);

/* A cautious estimate, from the first `used` probes, of the mean square error that comes of
 * cutting one axis into `count` intervals. */
double probes_error(const Probes *probes, GridAxis axis, int count, int used);

/* One way to make a march coarse: a step budget, heights that are interpolated between a table's
 * angles or between its slices, or an inner light that is read from a table. {0} is the exact
 * march. */
typedef struct {
    StepBudget budget;
    float angle_step;
    float least_inset, inset_step;
    int light_cells; /* as in a Grid */
} Coarseness;

DECLARE_KERNEL(march_probes, ProbePlanes *marched, const Probes *probes, const RingRays *rays,
               const Fan *fan, Coarseness coarseness);
DECLARE_KERNEL(display_probes, ProbeResult *seen, const Probes *probes, const ProbePlanes *marched);

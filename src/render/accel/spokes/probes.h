/* Probe rays measure what a grid would get wrong, one axis at a time, without building it. */
#pragma once

#include "render/accel/spokes/grid.h"

BEGIN_RECIPES
typedef struct {
    Cloud cloud;
    double gain; /* as in Accuracy, and so are the last two */
    CloudField field;
    Cone cone;
    Vec3 axis; /* towards the eye, in the marble's axes */
    double tolerance, rays;
} GridRecipe;
END_RECIPES

typedef enum {
    AXIS_SPOKES,
    AXIS_RINGS,
    AXIS_ANGLES,
    AXIS_SLICES,
    AXIS_STEPS,
    AXIS_KNOTS,
    AXIS_COUNT
} Axis;

enum { LEAST_PROBES = 16 * MAX_LANES, MOST_PROBES = 64 * LEAST_PROBES };

/* What a few probes see: three colours as a display would code them, and V or what it lets by. */
enum { SEEN_VALUES = 4 };
typedef struct {
    float values[SEEN_VALUES][MAX_LANES];
} Seen;

typedef struct {
    double rings[MAX_LANES], turns[MAX_LANES];
    RingRays rays;
    Fan fan;
    Seen exact;
} ProbeGroup;

typedef struct {
    const GridRecipe *recipe;
    Cloud cloud; /* the recipe's, perhaps with fewer steps */
    Rotation axes;
    Reach reach;
    Isa isa;
    int count;
    ProbeGroup groups[MOST_PROBES / MAX_LANES];
} Probes;

/* Any first part of them is spread evenly over the picture too. */
void probes_cast(Probes *probes, const GridRecipe *recipe, StepBudget budget, int count, Isa isa);

/* A safe estimate, by the first `used` probes, of the mean square error that comes of cutting one
 * axis into `count` intervals. */
double probes_error(const Probes *probes, Axis axis, int count, int used);

/* Change the pace, or interpolate the height as a table would. At most one way is not 0. */
typedef struct {
    StepBudget budget;
    float angle_step;
    float least_sink, sink_step;
} Coarseness;

DECLARE_KERNEL(march_probes, Seen *seen, const Probes *probes, const RingRays *rays, const Fan *fan,
               Coarseness coarseness);

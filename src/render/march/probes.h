/* Probe rays measure what a grid would get wrong, one axis at a time, without building it.
 *
 * They are spread over the whole orbit and scroll, never over the frames asked for. So a scene has
 * one grid, a frame does not depend on its neighbours, and nothing can jump between frames. */
#pragma once

#include "render/march/grid.h"

typedef enum { AXIS_SPOKES, AXIS_RINGS, AXIS_ANGLES, AXIS_SLICES, AXIS_COUNT } Axis;

enum { PROBE_MOMENTS = 8, PROBES = 256 };

/* V, and a colour. */
enum { PROBE_PLANES = 2 };

typedef struct {
    float planes[PROBE_PLANES][PROBES];
} ProbeValues;

/* The probes of one moment. */
typedef struct {
    Moment moment;
    double rings[PROBES], turns[PROBES];
    double weights[PROBES]; /* each one's share of the picture; they add up to 1 */
    ProbeValues exact;
    ProbeValues errors[AXIS_COUNT]; /* with their signs */
} ProbeSet;

typedef struct {
    Cloud cloud; /* borrows the maps */
    Lens lens;
    Reach reach;
    Isa isa;
    ProbeSet sets[PROBE_MOMENTS];
    int count; /* of the sets that have been cast */
} Probes;

void probes_start(Probes *probes, const Cloud *cloud, const Lens *lens, Isa isa);

/* Casts more sets, until there are `count`. They have no errors yet. */
void probes_cast(Probes *probes, const marbler_scene *now, int count);

/* Finds the errors that come of cutting one axis into `count` intervals. */
void probes_measure(Probes *probes, Axis axis, int count);

/* Interpolate the height as a table would. At most one step is above 0. */
typedef struct {
    float angle_step;
    float least_sink, sink_step;
} Coarseness;

/* Marches MAX_LANES probes, and stores them from `first` on. */
DECLARE_KERNEL(march_probes, ProbeValues *values, int first, const Cloud *cloud,
               const Moment *moment, const RingRays *rays, const Fan *fan, Coarseness coarseness);

/* Probe rays measure what a grid would get wrong, one axis at a time, without building it.
 *
 * They are spread over the whole orbit and scroll, never over the frames asked for. So a scene has
 * one grid, a frame does not depend on its neighbours, and nothing can jump between frames. */
#pragma once

#include "render/grid.h"

typedef enum { AXIS_SPOKES, AXIS_RINGS, AXIS_ANGLES, AXIS_SLICES, AXIS_COUNT } Axis;

enum { PROBE_MOMENTS = 8, PROBES = 256 };

/* The probes of one moment. */
typedef struct {
    Moment moment;
    double rings[PROBES], turns[PROBES];
    double weights[PROBES]; /* each one's share of the picture; they add up to 1 */
    float exact[PROBES];
    float errors[AXIS_COUNT][PROBES]; /* in V, with their signs */
} ProbeSet;

typedef struct {
    Cloud cloud; /* borrows the maps */
    Lens lens;
    Reach reach;
    Isa isa;
    ProbeSet sets[PROBE_MOMENTS];
} Probes;

void probes_cast(Probes *probes, const Cloud *cloud, const Lens *lens, const Motion *motion,
                 Isa isa);

/* Finds the errors that come of cutting one axis into `count` intervals. */
void probes_measure(Probes *probes, Axis axis, int count);

typedef struct {
    float entry_radial[PROBES], entry_axial[PROBES];
    float direction_radial[PROBES], direction_axial[PROBES];
    float cosines[PROBES], sines[PROBES]; /* of the azimuth */
} ProbeRays;

/* Interpolate the height as a table would. At most one step is above 0. */
typedef struct {
    float angle_step;
    float least_pull, pull_step;
} Coarseness;

DECLARE_KERNEL(march_probes, float *volume, const Cloud *cloud, const Moment *moment,
               const ProbeRays *rays, Coarseness coarseness);

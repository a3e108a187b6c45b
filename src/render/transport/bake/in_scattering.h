/* In-scattered light: the environment averaged over all directions, and dimmed by the smoke on the
 * way. It is baked on a coarse grid in the world's axes. There the lights stand still, so a marble
 * that turns changes only the density. */
#pragma once

#include "render/transport/bake/bake.h"

/* Replaces the voxels. The marble must have a scatterer. Free them even after a failure. */
marbler_status bake_in_scattering(Voxels *voxels, const Bake *bake, int index);

/* ---- Between in_scattering.c and its kernel ---- */

typedef struct {
    Scatterer scatterer;
    FarLight lights[FAR_LIGHTS];
    Rotation to_marble;
    float ceiling; /* the height below which the smoke lies */
    int side;
} SweepSetup;

enum { MOST_IN_SCATTERING_SIDE = 48 };

/* What a sweep finds at each cell, as sums over some lights. */
enum {
    SWEPT_LIGHT,                  /* three planes: that which arrives unscattered */
    SWEPT_OPEN = SWEPT_LIGHT + 3, /* the share of directions that it arrives from */
    SWEPT_SOFT_LIGHT,             /* the same two, in grey, for light that diffuses */
    SWEPT_SOFT_OPEN,
    SWEPT_EXTINCTION,
    SWEPT_PLANES
};

/* The mean extinction in each cell of one layer, row by row. */
DECLARE_KERNEL(find_smoke_extinction, float *extinction, const SweepSetup *setup, int layer);

/* For the lights that lie nearest to one axis. The planes start as zeros, but for the extinction.
 * Each is a cube with that axis slowest, and the next two in turn fastest and between. */
DECLARE_KERNEL(sweep_smoke, float *planes, const SweepSetup *setup, int axis);

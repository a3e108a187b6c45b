/* A frame's worlds, and all its views of them. */
#pragma once

#include "render/paint/outlines.h"

/* The scene at one of the instants that motion blur blends. */
typedef struct {
    World world;
    View view; /* through the middle of the lens */
    Lens lens;
    Mirror mirror;
} Instant;

typedef struct {
    Instant *instants;
    int instant_count;
    /* View i is of instant i % instant_count. If they are spread over a lens, one more follows
     * them. */
    Integrator *integrators;
    int views;
    int lens_points; /* 1, or as many as the views */
    Integrator *middle;
    Outlines outlines;
} Staging;

typedef struct {
    const LoadedScene *loaded;
    double frame;            /* within the loop */
    bool has_lattice;        /* which has a share of the error */
    double least_reflection; /* as in a WorldSpec, and so is the next */
    Warnings *warnings;
} StagingSpec;

/* Makes the assets, and does no more. Free it even after a failure. */
marbler_status staging_create(Staging *staging, const StagingSpec *spec, marbler_error *error);

/* Adds the mirrors and the outlines, which painting needs. */
marbler_status staging_finish(Staging *staging, bool bleeds, marbler_error *error);

void staging_free(Staging *staging);

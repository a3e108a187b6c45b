/* A frame's worlds, and all its views of them. */
#pragma once

#include "render/frame/outlines.h"

/* The scene at one of the instants that motion blur blends. */
typedef struct {
    World world;
    BakedLight light;
    Accelerator *accelerators; /* of each marble, for rays from anywhere */
    View view;                 /* through the middle of the lens */
    Lens lens;
} Instant;

typedef struct {
    Instant *instants;
    int instant_count;
    /* View i is of instant i % instant_count. If they are spread over a lens, one more follows
     * them. */
    Integrator *integrators;
    int count;
    int lens_points; /* 1, or as many as the views */
    Integrator *middle;
    Outlines outlines;
} FrameViews;

typedef struct {
    const LoadedScene *loaded;
    double frame;            /* within the loop */
    bool is_adaptive;        /* which has a share of the error */
    double least_reflection; /* as in a WorldSpec, and so is the next */
    Warnings *warnings;
    bool is_unaccelerated; /* every ray takes the general path, which is what tests compare with */
} FrameViewsSpec;

/* Makes the assets, and does no more. Free it even after a failure. */
marbler_status frame_views_create(FrameViews *views, const FrameViewsSpec *spec,
                                  marbler_error *error);

/* Adds the outlines, which painting needs. */
marbler_status frame_views_finish(FrameViews *views, bool bleeds, marbler_error *error);

void frame_views_free(FrameViews *views);

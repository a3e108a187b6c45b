/* A frame's worlds and views. Motion blur and depth of field are both a mean of several views, each
 * at one instant and from one point of the lens. */
#pragma once

#include "render/frame/outlines.h"
#include "render/frame/streaks.h"

/* The scene at one of the instants that motion blur blends. */
typedef struct {
    World world;
    BakedLight own_light; /* empty if it shares that of another instant */
    const BakedLight *light;
    Accelerator *accelerators; /* of each marble, for rays from anywhere */
    View view;                 /* through the middle of the lens */
    Lens lens;
    double covered; /* the area of all marbles in that view, in pixels */
    Quality quality, level_qualities[MAX_LENS_LEVELS];
} Instant;

/* Views whose mean is the picture. View i is of instant i % instant_count. */
typedef struct {
    Integrator *integrators;
    int count;
} ViewSet;

typedef struct {
    Instant *instants;
    int instant_count;
    /* The first are one view of each instant from the middle of the lens. Those from other points
     * of the lens follow. */
    Integrator *integrators;
    int count;
    ViewSet levels[MAX_LENS_LEVELS]; /* ever more views of the lens; without a lens, there is one */
    int level_count;
    Integrator *middle; /* of the shutter's time, and of the lens */
    Integrator
        *widened; /* the middle one with beams two pixels wide; only for a lone, sharp marble */
    Outlines outlines;
    Streaks streaks; /* only with several instants */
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

/* Adds the mirror maps, the outlines, the streaks and the widened view, which only rendering needs.
 */
marbler_status frame_views_finish(FrameViews *views, bool bleeds, marbler_error *error);

/* Says that they will not be rendered again: see leases_retire(). */
void frame_views_retire(const FrameViews *views);

void frame_views_free(FrameViews *views);

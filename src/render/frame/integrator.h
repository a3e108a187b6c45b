/* What a view sees of a world, a span of pixels at a time. */
#pragma once

#include "render/camera/lens.h"
#include "render/camera/marble_view.h"
#include "render/transport/trace.h"

/* What one view has worked out about one marble. */
typedef struct {
    MarbleView view;
    Accelerator accelerator; /* for this view's own rays */
    int rank;                /* its place in the order from front to back */
} ViewedMarble;

typedef struct {
    TraceContext trace; /* its `view` is the next member, so an integrator must not be moved */
    View view;
    Lens lens; /* the whole lens, for a view from its middle; otherwise it has no aperture */
    ViewedMarble *marbles;
    Accelerator *mirror_accelerators; /* the trace's, if it has any */
    MirrorMap *mirror_maps;           /* likewise */
    int *order;                       /* of the marbles, from the front to the back */
} Integrator;

/* It starts with the accelerators of `trace`. Free it even after a failure. */
marbler_status integrator_create(Integrator *integrator, TraceContext trace, View view,
                                 marbler_error *error);
void integrator_free(Integrator *integrator);

/* Fills `mirror_maps`, if the integrator has any, and has its rays read them from then on. */
marbler_status integrator_trace_mirror_maps(Integrator *integrator, marbler_error *error);

/* How many pixels in from a marble's outline a neighbour that it sinks into may show. */
double depth_of_seams(const Integrator *integrator, int marble);

/* The depth of what is not there, as Blender has it. */
#define NO_DEPTH 1e10F

/* What is recorded: an arbitrary output variable. */
typedef struct {
    Pass pass;
    int marble;     /* the one that a mask shows, or -1 */
    bool has_alpha; /* then all that a pass leaves out is open to the backdrop */
} Aov;

static inline bool shows(Aov aov, Pass part) { return aov.pass == PASS_BEAUTY || aov.pass == part; }

/* Keeps a marble's reflected light apart from its direct light: see MarbleSums. */
typedef struct {
    Channels *reflected;    /* NULL to leave it out */
    const Lookout *lookout; /* may be NULL */
} LightSplit;

/* One sample of each of some pixels. */
typedef struct {
    const Pixels *pixels;
    Subpixel offset;
    Aov aov;
    const LightSplit *split; /* for integrate_marble(); may be NULL */
} Samples;

/* Each adds to the channels. The background is seen as if no marble stood before it, and a marble
 * as if it filled the pixel. */
void integrate_background(Channels *sums, const Integrator *integrator, const Samples *samples);
void integrate_marble(Channels *sums, const Integrator *integrator, int marble,
                      const Samples *samples);

/* Adds the marbles and the background, each by how much of the pixel it has. The two sums may be
 * one. Unless `bleeding` is -1, a trace of that marble is added even where it is not. */
void integrate_edge(Channels *marbles, Channels *background, const Integrator *integrator,
                    int bleeding, const Samples *samples);

/* ---- Within the integrator ---- */

/* These add a pass of data. */
void add_marble_data(Channels *sums, const Integrator *integrator, int index,
                     const MarbleHits *hits, Aov aov);
void add_background_data(Channels *sums, const Integrator *integrator, const Rays *rays, Aov aov);

/* Sets all but the directions of the camera's own rays. */
DECLARE_KERNEL(start_rays, Rays *rays, const View *view, int count);

/* A ray has one footprint, an angle, but a lens's cone is not of one angle at all depths. This sets
 * the angle that gives the right width on the floor if `is_to_floor`, and otherwise far away. */
DECLARE_KERNEL(widen_by_lens, Rays *rays, const View *view, bool is_to_floor);

/* With no `more`, it adds 1. */
DECLARE_KERNEL(add_plane, float *sums, const float *more, int count);

/* Those of some pixels in which one layer shows. */
typedef struct {
    Pixels pixels;
    int32_t ranks[SPAN]; /* for each of all the pixels: how many were picked before it */
    Channels sums;
} Picked;

/* Lists the pixels whose share is above 0, and clears their sums. */
void pick(Picked *picked, const Pixels *pixels, const float *shares);

/* Spreads a layer back over all `count` pixels, by its share of each. */
DECLARE_KERNEL(add_picked, Channels *sums, const Picked *picked, const float *shares, int count);

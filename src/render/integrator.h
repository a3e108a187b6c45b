/* What a view sees of a world, a span of pixels at a time. */
#pragma once

#include "render/sight.h"
#include "render/tracer.h"

typedef struct {
    const World *world;
    const Context *context;
    View view;
    Sight *sights;        /* of each marble */
    int *order;           /* the marbles, from the front to the back */
    const Mirror *mirror; /* NULL if the floor mirrors nothing */
    Paces paces;
} Integrator;

/* It has no shortcuts and no mirror. Free it even after a failure. */
marbler_status integrator_create(Integrator *integrator, const World *world, View view,
                                 const Context *context, marbler_error *error);
void integrator_free(Integrator *integrator);

/* Its shortcuts go into the world's leases. Free it even after a failure. */
marbler_status mirror_create(Mirror *mirror, const World *world, const View *view,
                             const Context *context, marbler_error *error);
void mirror_free(Mirror *mirror);

/* The depth by which a pixel is blurred. No scene can ask for this pass. */
#define PASS_FOCUS PASS_COUNT

/* The depth of what is not there, as Blender has it. */
#define NO_DEPTH 1e10F

/* What is recorded: an arbitrary output variable. */
typedef struct {
    Pass pass;
    int marble;     /* the one that a mask shows, or -1 */
    bool has_alpha; /* then all that a pass leaves out is open to the backdrop */
} Aov;

static inline bool shows(Aov aov, Pass part) { return aov.pass == PASS_BEAUTY || aov.pass == part; }

/* One sample of each of some pixels. */
typedef struct {
    const Pixels *pixels;
    Subpixel offset;
    Aov aov;
} Samples;

/* Each adds to the channels. The stage is seen as if no marble stood before it, and a marble as if
 * it filled the pixel. */
void integrate_stage(Channels *sums, const Integrator *integrator, const Samples *samples);
void integrate_marble(Channels *sums, const Integrator *integrator, int marble,
                      const Samples *samples);

/* Adds the marbles and the stage, each by how much of the pixel it has. The two sums may be one.
 * Unless `bleeding` is -1, a trace of that marble is added even where it is not. */
void integrate_layers(Channels *marbles, Channels *stage, const Integrator *integrator,
                      int bleeding, const Samples *samples);

/* ---- Within the integrator ---- */

/* These add a pass of data. */
void survey_marble(Channels *sums, const Integrator *integrator, int index, const Hits *hits,
                   Aov aov);
void survey_stage(Channels *sums, const Integrator *integrator, const Rays *rays, Aov aov);

DECLARE_KERNEL(start_rays, Rays *rays, const View *view, int count);

/* With no `more`, it adds 1. */
DECLARE_KERNEL(add_plane, float *sums, const float *more, int count);

/* Those of some pixels in which one layer shows. */
typedef struct {
    Pixels pixels;
    int32_t ranks[SPAN]; /* for each of all the pixels: how many were picked before it */
    Channels sums;
} Picked;

/* Spreads a layer back over all `count` pixels, by its share of each. */
DECLARE_KERNEL(add_picked, Channels *sums, const Picked *picked, const float *shares, int count);

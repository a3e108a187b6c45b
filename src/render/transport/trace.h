/* Traces rays through the world: to other marbles, to the floor, and on to what lies far off. */
#pragma once

#include "render/transport/floor_mirror.h"
#include "render/transport/scatter.h"

/* All that it takes to trace a ray. It is a sink, so the rays that leave a marble go on through it.
 */
typedef struct {
    RaySink sink;
    const World *world;
    const BakedLight *light;
    const Accelerator *accelerators; /* of each marble, for rays from anywhere; NULL for none */
    const View *view;                /* whose frame the backdrop fills */
    const Quality *quality;
    const Context *context;

    int marble;          /* that the rays are leaving, or NO_MARBLE */
    int depth;           /* how many marbles they have passed through before that one */
    bool shows_backdrop; /* whether they have only gone straight through glass so far */
} TraceContext;

/* For rays that have not yet hit anything. */
TraceContext trace_context_of(const World *world, const BakedLight *light,
                              const Accelerator *accelerators, const View *view,
                              const Quality *quality);

/* Adds what each ray sees. It uses the rays' throughputs up. */
void trace_rays(Channels *sums, Rays *rays, const TraceContext *trace);

/* Adds what rays see that hit the marble of that index. */
void trace_marble(MarbleSums sums, const MarbleHits *hits, int marble, Accelerator accelerator,
                  TraceContext trace);

/* ---- The steps of trace_rays(). Each takes what it hides out of the rays' throughputs ---- */

void trace_neighbours(Channels *sums, Rays *rays, const TraceContext *trace);

/* Only the camera's own rays can be given a `mirror`, which may be NULL. */
DECLARE_KERNEL(trace_floor, Span3 *light, Rays *rays, const Floor *floor,
               const FloorLight *floor_light, const FloorMirror *mirror,
               const FloorQuality *quality);

/* Traces rays through the world: to other marbles, to the floor, and on to what lies far off. */
#pragma once

#include "render/transport/mirror_map.h"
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

    int marble;             /* that the rays are leaving, or NO_MARBLE */
    int depth;              /* how many marbles they have passed through, with that one */
    bool shows_backdrop;    /* whether they have only gone straight through glass so far */
    bool ignores_glow;      /* as in a MarbleSpan */
    const Lookout *lookout; /* likewise, for the first marble only */

    /* The camera's rays that the floor mirrors all come from the camera's mirror image, so they
     * have an accelerator and a map of their own for each marble. Both are NULL for other rays. */
    const Accelerator *mirror_accelerators;
    const MirrorMap *mirror_maps;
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

/* Sets `seen` to what some rays find in one marble, which each is taken to hit, with its width
 * there in `widths`. The rays have one step budget, which suits the first. They and the widths are
 * padded in place, to a whole vector. */
void trace_into_marble(Channels *seen, Rays *rays, float *widths, int marble,
                       const TraceContext *trace);

/* The `share` that a marble's mirror map has in the trace's view. At 0 it needs none. */
float mirror_map_share(const TraceContext *trace, int marble);

/* `map` starts as zeros. Free its image even after a failure. */
marbler_status mirror_map_create(MirrorMap *map, const TraceContext *trace, int marble,
                                 marbler_error *error);

/* ---- The steps of trace_rays(). Each takes what it hides out of the rays' throughputs ---- */

/* Moves the rays that leave the trace's marble from its own lengths into the world. */
void move_to_world(Rays *rays, const TraceContext *trace);

/* All that is not far off: other marbles, and then the floor. */
void trace_nearby(Channels *sums, Rays *rays, const TraceContext *trace);

void trace_floor(Span3 *light, Rays *rays, const TraceContext *trace);

/* One cone can stand for a mirror lobe up to this wide, in radians. A wider one would show the
 * edges that beams cannot filter, so it is traced as several cones. */
#define WIDEST_SINGLE_CONE 0.1

/* What is particular to the rays that the floor mirrors. */
typedef struct {
    float widths[SPAN]; /* of the rays, as they leave the floor */
    Span3 shown;        /* how much of each one's throughput has gone to a mirror image */
} MirrorRays;

/* `mirror` is NULL for any other rays. Returns whether some ray met a marble. */
bool trace_neighbours(Channels *sums, Rays *rays, MirrorRays *mirror, const TraceContext *trace);

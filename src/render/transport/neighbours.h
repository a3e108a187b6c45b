/* The kernels of trace_neighbours(). They share out the throughput of rays that hit marbles: to a
 * mirror map, to the marble's proxy, and to the real marble. */
#pragma once

#include "render/transport/trace.h"

/* The parts of a span's rays that go on into real marbles, at one hit of each ray. Those that enter
 * one marble with one step budget make a *batch*. */
typedef struct {
    Span3 throughput;  /* of the part of each ray that goes in, with any emphasis */
    float batch[SPAN]; /* twice the marble's index, plus 1 for a strong ray; below 0 for none */
    unsigned waiting;  /* a bit for each vector in which some ray has a batch; read no other */
} QueuedHits;

/* A ray that grazes a marble goes on to further hits. Such rays are too few to fill vectors, so all
 * hits are queued before any is shaded, and the later ones join the batches of the first. */
typedef struct {
    QueuedHits ranks[MOST_GRAZES]; /* for each ray's nearest hit, its second nearest, and so on */
} RayQueue;

/* Takes what the hits hide out of the rays' throughputs, adds what the rays see of mirror maps and
 * proxies to `light`, and queues the rest. `mirror` is as for trace_neighbours(). */
DECLARE_KERNEL(queue_rays, RayQueue *queue, Span3 *light, Rays *rays, MirrorRays *mirror,
               const WorldHits *hits, const TraceContext *trace);

/* One batch, packed. */
typedef struct {
    Rays rays;
    float widths[SPAN];  /* of the rays, at the marble */
    float indices[SPAN]; /* of the rays, in their span */
    int marble;
} RayBatch;

/* Moves the first queued ray's batch out of the queue. An empty queue gives no rays. */
DECLARE_KERNEL(dequeue_batch, RayBatch *batch, RayQueue *queue, const Rays *rays,
               const WorldHits *hits);

/* The throughput above which rays with that spread are *strong*, and earn the larger step budget in
 * a marble. A blurred image hides the error of a coarse march, except in smoke's own image in the
 * floor, where wide steps draw bands. Where nothing is marched no ray is strong, so that all make
 * one batch. */
static inline float strong_throughput(const TraceContext *trace, int marble, float spread) {
    const NeighbourQuality *quality = &trace->quality->neighbours;
    const Interior *interior = &trace->world->marbles[marble].interior;
    if (trace->depth == 0 && interior->scatterer.medium.kind) return 0;
    return interior->cloud || interior->march_steps > 0
               ? quality->strong_above * (1 + spread / quality->coarse_angle)
               : INFINITY;
}

static inline float emphasis_of(const TraceContext *trace, int marble) {
    return trace->mirror_maps ? trace->mirror_maps[marble].emphasis : 1;
}

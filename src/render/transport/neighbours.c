/* Follows rays into the marbles that they hit. A weak or very wide ray sees only a marble's proxy.
 * The others are queued, and each marble then shades all of its own rays as one span. */
#include "render/transport/neighbours.h"

/* A cloud with few steps to spare shows a little of where they fall, so any other count would look
 * different. A ray that needs more than this share of them gets the strong budget. */
#define MOST_OF_OWN_STEPS 0.6

/* Fills the last vector up with copies of a real ray that have no throughput. */
static void pad_rays(Rays *rays, float *widths) {
    for (int k = rays->count; k < padded_count(rays->count); k++) {
        span3_copy(&rays->origin, k, &rays->origin, k - 1);
        span3_copy(&rays->direction, k, &rays->direction, k - 1);
        span3_set_color(&rays->throughput, k, (Color){0});
        rays->footprint[k] = rays->footprint[k - 1];
        widths[k] = widths[k - 1];
    }
}

/* The room's lamps shine through the gaps of smoke or of a cloud in glass, and show even in a weak
 * ray. Wide steps or a spline would open false gaps and close true ones, so such a ray takes as
 * much of the strong budget as the medium needs. */
static StepBudget budget_of(const Rays *rays, int marble, const TraceContext *trace) {
    const NeighbourQuality *quality = &trace->quality->neighbours;
    const StepBudget weak = quality->weak_budget, strong = quality->strong_budget;
    const Marble *own = &trace->world->marbles[marble];
    if (color_peak(span3_color(&rays->throughput, 0)) >
        strong_throughput(trace, marble, rays->spread))
        return strong;
    double needed = 2 * own->interior.peak_extinction / DEEPEST_MEDIUM_STEP;
    if (has_cloud_in_glass(own)) {
        const Cloud *cloud = &own->interior.cloud->cloud;
        needed = greater(needed,
                         greater(steps_for_edge(cloud), 2 * cloud->density / DEEPEST_MEDIUM_STEP));
        if (needed > MOST_OF_OWN_STEPS * cloud->steps) return strong;
    }
    if (needed == 0) return weak;
    return (StepBudget){(int)clamp(needed, weak.steps, strong.steps), strong.knots};
}

void trace_into_marble(Channels *seen, Rays *rays, float *widths, int marble,
                       const TraceContext *trace) {
    MarbleHits hits;
    pad_rays(rays, widths);
    RUN_KERNEL(trace->context->isa, find_marble_hits, &hits, rays, widths,
               &trace->world->marbles[marble].ball);

    TraceContext onward = *trace;
    onward.shows_backdrop &= !rays->environment;
    const Accelerator *accelerators =
        trace->mirror_accelerators ? trace->mirror_accelerators : trace->accelerators;
    Accelerator accelerator = accelerators ? accelerators[marble] : (Accelerator){0};
    /* A mirror image that has been probed has a budget already. */
    if (accelerator.budget.steps == 0) accelerator.budget = budget_of(rays, marble, trace);
    clear_planes(seen, 6, rays->count);
    trace_marble(all_light_to(seen), &hits, marble, accelerator, onward);
}

static void trace_batch(Channels *sums, RayBatch *batch, const TraceContext *trace) {
    Rays *rays = &batch->rays;
    Channels seen;
    trace_into_marble(&seen, rays, batch->widths, batch->marble, trace);

    /* A hit carries only its ray's strongest channel. The hue is put back here, and the emphasis
     * taken out. */
    const int planes = trace->shows_backdrop && !rays->environment ? 6 : 3;
    const float emphasis = emphasis_of(trace, batch->marble);
    for (int k = 0; k < rays->count; k++) {
        const Color throughput = span3_color(&rays->throughput, k);
        const float scale = 1 / (color_peak(throughput) * emphasis + 1e-30F);
        for (int first = 0, i = (int)batch->indices[k]; first < planes; first += 3) {
            for (int c = 0; c < 3; c++)
                sums->planes[first + c][i] += throughput.rgb[c] * scale * seen.planes[first + c][k];
        }
    }
}

/* A ray that only grazes a marble goes on past it, with the rest of its throughput. There are no
 * proxies yet in the bake's first round, whose rays pass through all marbles. */
bool trace_neighbours(Channels *sums, Rays *rays, MirrorRays *mirror, const TraceContext *trace) {
    if (!trace->light->proxies) return false;
    const NeighbourQuality *quality = &trace->quality->neighbours;
    const Isa isa = trace->context->isa;
    const WorldQuery query = {.source = trace->marble,
                              .skip_below = quality->skip_below,
                              .stop_below = quality->proxy_below,
                              .sight_distance = quality->sight_distance,
                              .widths = mirror ? mirror->widths : NULL,
                              .exposure = quality->exposure};
    WorldHits hits;
    RUN_KERNEL(isa, intersect_marbles, &hits, rays, trace->world, query);
    if (hits.count == 0) return false;
    RayQueue queue;
    RUN_KERNEL(isa, queue_rays, &queue, &sums->light, rays, mirror, &hits, trace);
    for (RayBatch batch;;) {
        RUN_KERNEL(isa, dequeue_batch, &batch, &queue, rays, &hits);
        if (batch.rays.count == 0) return true;
        trace_batch(sums, &batch, trace);
    }
}

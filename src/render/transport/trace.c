/* The loop of the ray tree: the world hands rays to marbles, and marbles hand new rays back. */
#include "render/transport/trace.h"

void move_to_world(Rays *rays, const TraceContext *trace) {
    const Ball *ball = &trace->world->marbles[trace->marble].ball;
    rays->source_radius = (float)ball->radius;
    if (ball->radius != 1 || vec3_length(ball->centre) != 0)
        RUN_KERNEL(trace->context->isa, move_rays_to_world, rays, ball);
}

static void accept_from_marble(Channels *sums, Rays *rays, const RaySink *sink) {
    const TraceContext *trace = (const TraceContext *)sink;
    move_to_world(rays, trace);
    trace_rays(sums, rays, trace);
}

TraceContext trace_context_of(const World *world, const BakedLight *light,
                              const Accelerator *accelerators, const View *view,
                              const Quality *quality) {
    return (TraceContext){.sink = {accept_from_marble},
                          .world = world,
                          .light = light,
                          .accelerators = accelerators,
                          .view = view,
                          .quality = quality,
                          .context = &world_lease(world)->cache->context,
                          .marble = NO_MARBLE,
                          .shows_backdrop = world->backdrop_in_glass};
}

void trace_nearby(Channels *sums, Rays *rays, const TraceContext *trace) {
    if (trace->world->count > 1 || trace->marble == NO_MARBLE)
        trace_neighbours(sums, rays, NULL, trace);
    if (trace->world->floor.is_on) trace_floor(&sums->light, rays, trace);
}

void trace_rays(Channels *sums, Rays *rays, const TraceContext *trace) {
    const World *world = trace->world;
    const Isa isa = trace->context->isa;
    trace_nearby(sums, rays, trace);
    if (!rays->environment && world->scenery.words) {
        for (int i = 0; i < rays->count; i++) rays->footprint[i] += rays->spread;
        rays->environment = &world->scenery;
    }
    if (rays->environment) {
        RUN_KERNEL(isa, add_environment, &sums->light, rays);
    } else {
        RUN_KERNEL(isa, add_backdrop, &sums->backdrop, &world->backdrop, trace->view, rays);
    }
}

void trace_marble(MarbleSums sums, const MarbleHits *hits, int marble, Accelerator accelerator,
                  TraceContext trace) {
    trace.marble = marble;
    trace.depth++;
    const MarbleSpan span = {.marble = &trace.world->marbles[marble],
                             .light = &trace.light->marbles[marble],
                             .hits = hits,
                             .accelerator = accelerator,
                             .quality = trace.quality,
                             .context = trace.context,
                             .shows_backdrop = trace.shows_backdrop,
                             .ignores_glow = trace.ignores_glow,
                             .lookout = trace.lookout};
    trace.lookout = NULL;
    trace.mirror_accelerators = NULL;
    trace.mirror_maps = NULL;
    scatter_marble(sums, span, &trace.sink);
}

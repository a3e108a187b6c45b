/* Follows rays into the marbles that they hit. A weak or very wide ray sees only a marble's proxy.
 * The others are queued, and each marble then shades all of its own rays as one span. */
#include "render/transport/trace.h"

/* The rays of a span that go on into some marble. */
typedef struct {
    int rays[SPAN];          /* by their index in the span */
    Color throughputs[SPAN]; /* of the part of each ray that goes in, with any emphasis */
    int count;
} RayQueue;

/* How much of a ray sees the real marble and not its proxy, from 0 to 1. */
static double share_of_real(float throughput, float footprint, double width_in_radii,
                            const TraceContext *trace) {
    const NeighbourQuality *quality = &trace->quality->neighbours;
    if (trace->depth > quality->most_marbles) return 0;
    const double weak = quality->proxy_below * (1 + footprint / quality->coarse_angle);
    return clamp(throughput / weak - 1, 0, 1) * clamp(2 - width_in_radii, 0, 1);
}

/* A mirror ray that is wider than the first of these angles is too blurred to show what a marble
 * holds, and by the second it sees only a proxy. */
#define SHARP_MIRROR_CONE 0.12
#define BLURRED_MIRROR_CONE 0.3

/* A satin floor mirrors a marble less, the further from it. */
static float mirror_strength(const Rays *rays, int i, Ball ball, const World *world) {
    const double squared =
        square(rays->origin.x[i] - ball.centre.x) + square(rays->origin.z[i] - ball.centre.z);
    return (float)(1 / (1 + world->floor.material.fade * squared / square(ball.radius)));
}

static float emphasis_of(const TraceContext *trace, int marble) {
    return trace->mirror_maps ? trace->mirror_maps[marble].emphasis : 1;
}

/* Adds what a mirror ray sees in a marble's map, and returns the throughput that is left. */
static Color read_mirror_map(Channels *sums, const Rays *rays, int i, Color throughput,
                             const MirrorMap *map) {
    Color seen;
    const float share = mirror_map_read(&seen, map, rays->origin.x[i], rays->origin.z[i]);
    if (share == 0) return throughput;
    for (int c = 0; c < 3; c++) sums->planes[c][i] += throughput.rgb[c] * share * seen.rgb[c];
    return color_scale(throughput, 1 - share);
}

/* Adds what each ray sees of mirror maps and proxies, and queues what it should see of real
 * marbles. */
static void queue_rays(RayQueue *queue, Channels *sums, Rays *rays, MirrorRays *mirror,
                       const WorldHits *hits, const TraceContext *trace) {
    queue->count = 0;
    for (int i = 0; i < rays->count; i++) {
        const int marble = (int)hits->marble[i];
        if (marble == NO_MARBLE) continue;
        const Ball ball = trace->world->marbles[marble].ball;
        Color throughput = span3_color(&rays->throughput, i);
        span3_set_color(&rays->throughput, i, color_scale(throughput, 1 - hits->coverage[i]));
        if (mirror)
            throughput = color_scale(throughput, mirror_strength(rays, i, ball, trace->world));
        const double real =
            share_of_real(color_peak(throughput) * hits->brightness[i], rays->footprint[i],
                          hits->width[i] / ball.radius, trace) *
            (mirror ? 1 - smoothstep(SHARP_MIRROR_CONE, BLURRED_MIRROR_CONE, rays->spread) : 1);
        throughput = color_scale(throughput, hits->coverage[i]);
        if (mirror)
            span3_set_color(&mirror->shown, i,
                            color_add(span3_color(&mirror->shown, i), throughput));
        if (trace->mirror_maps) {
            throughput = read_mirror_map(sums, rays, i, throughput, &trace->mirror_maps[marble]);
            if (color_peak(throughput) == 0) continue;
        }
        queue->rays[queue->count] = i;
        queue->throughputs[queue->count] =
            color_scale(throughput, real * emphasis_of(trace, marble));
        queue->count += real > 0;
        if (real == 1) continue;

        const Proxy *proxy = &trace->light->proxies[marble];
        Color seen = proxy_radiance(
            proxy, (Float3){-rays->direction.x[i], -rays->direction.y[i], -rays->direction.z[i]});
        if (!trace->ignores_glow) seen = color_add(seen, proxy->emission);
        for (int c = 0; c < 3; c++)
            sums->planes[c][i] += throughput.rgb[c] * (float)(1 - real) * seen.rgb[c];
    }
}

/* A blurred image hides the error of a coarse march. */
static bool is_strong(Color throughput, const Rays *rays, const TraceContext *trace) {
    const NeighbourQuality *quality = &trace->quality->neighbours;
    return color_peak(throughput) >
           quality->strong_above * (1 + rays->spread / quality->coarse_angle);
}

/* Moves out of the queue the rays that share the first one's marble and step budget. */
static void dequeue_batch(RayQueue *batch, RayQueue *queue, const Rays *rays, const WorldHits *hits,
                          const TraceContext *trace) {
    const float marble = hits->marble[queue->rays[0]];
    const bool are_strong = is_strong(queue->throughputs[0], rays, trace);
    int kept = 0;
    batch->count = 0;
    for (int k = 0; k < queue->count; k++) {
        const bool goes = hits->marble[queue->rays[k]] == marble &&
                          is_strong(queue->throughputs[k], rays, trace) == are_strong;
        RayQueue *to = goes ? batch : queue;
        const int place = goes ? batch->count++ : kept++;
        to->rays[place] = queue->rays[k];
        to->throughputs[place] = queue->throughputs[k];
    }
    queue->count = kept;
}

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

void trace_into_marble(Channels *seen, Rays *rays, float *widths, int marble,
                       const TraceContext *trace) {
    const NeighbourQuality *quality = &trace->quality->neighbours;
    MarbleHits hits;
    pad_rays(rays, widths);
    RUN_KERNEL(trace->context->isa, find_marble_hits, &hits, rays, widths,
               &trace->world->marbles[marble].ball);

    TraceContext onward = *trace;
    onward.shows_backdrop &= !rays->environment;
    const Accelerator *accelerators =
        trace->mirror_accelerators ? trace->mirror_accelerators : trace->accelerators;
    Accelerator accelerator = accelerators ? accelerators[marble] : (Accelerator){0};
    accelerator.budget = is_strong(span3_color(&rays->throughput, 0), rays, trace)
                             ? quality->strong_budget
                             : quality->weak_budget;
    clear_planes(seen, 6, rays->count);
    trace_marble(all_light_to(seen), &hits, marble, accelerator, onward);
}

static void trace_batch(Channels *sums, const RayQueue *batch, const Rays *rays,
                        const WorldHits *hits, const TraceContext *trace) {
    Rays packed;
    float widths[SPAN];
    packed.count = batch->count;
    packed.spread = rays->spread;
    packed.environment = rays->environment;
    for (int k = 0; k < batch->count; k++) {
        const int i = batch->rays[k];
        span3_copy(&packed.origin, k, &rays->origin, i);
        span3_copy(&packed.direction, k, &rays->direction, i);
        span3_set_color(&packed.throughput, k, batch->throughputs[k]);
        packed.footprint[k] = rays->footprint[i];
        widths[k] = hits->width[i];
    }
    Channels seen;
    const int marble = (int)hits->marble[batch->rays[0]];
    trace_into_marble(&seen, &packed, widths, marble, trace);

    /* A hit carries only its ray's strongest channel. The hue is put back here, and the emphasis
     * taken out. */
    const int planes = trace->shows_backdrop && !rays->environment ? 6 : 3;
    for (int k = 0; k < batch->count; k++) {
        const Color throughput = batch->throughputs[k],
                    hue = color_scale(
                        throughput,
                        1 / (color_peak(throughput) * emphasis_of(trace, marble) + 1e-30));
        for (int plane = 0; plane < planes; plane++)
            sums->planes[plane][batch->rays[k]] += hue.rgb[plane % 3] * seen.planes[plane][k];
    }
}

/* There are no proxies yet in the bake's first round, whose rays pass through all marbles. */
bool trace_neighbours(Channels *sums, Rays *rays, MirrorRays *mirror, const TraceContext *trace) {
    if (!trace->light->proxies) return false;
    const NeighbourQuality *quality = &trace->quality->neighbours;
    WorldHits hits;
    world_hits_start(&hits);
    for (int graze = 0; graze < quality->most_grazes; graze++) {
        const WorldQuery query = {trace->marble,
                                  graze == 0 ? quality->skip_below : quality->proxy_below,
                                  quality->sight_distance, mirror ? mirror->widths : NULL};
        RUN_KERNEL(trace->context->isa, intersect_marbles, &hits, rays, trace->world, query);
        if (!hits.has_any) return graze > 0;
        RayQueue queue, batch;
        queue_rays(&queue, sums, rays, mirror, &hits, trace);
        while (queue.count > 0) {
            dequeue_batch(&batch, &queue, rays, &hits, trace);
            if (batch.count > 0) trace_batch(sums, &batch, rays, &hits, trace);
        }
    }
    return true;
}

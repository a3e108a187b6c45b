/* Decides how each ray sees the marble that it hits, and sorts the rays into batches. A vector's
 * rays seldom hit more than two marbles, so it takes them one marble at a time. */
#include "render/transport/neighbours.h"

#include "render/core/span_simd.h"

/* A mirror ray that is wider than the first of these angles is too blurred to show what a marble
 * holds, and by the second it sees only a proxy. */
#define SHARP_MIRROR_CONE 0.12
#define BLURRED_MIRROR_CONE 0.3

#define NO_BATCH (-1.0F)

/* The lanes that hold a whole number. */
SIMD vmask lanes_with(vfloat wholes, float whole) {
    return vless(vabs(wholes - whole), vsplat(0.5F));
}

/* Some lanes of the vector at index `i` of a span, which all hit one marble. */
typedef struct {
    const Rays *rays;
    const RankedHits *hits;
    const float *brightness; /* as in WorldHits */
    int i, marble;
    vmask lanes;
} MarbleLanes;

/* A satin floor mirrors a marble less, the further from it. */
SIMD vfloat mirror_strength(const MarbleLanes *some, const World *world) {
    const Ball ball = world->marbles[some->marble].ball;
    const vvec3 away = v3_subtract(v3_load(&some->rays->origin, some->i), v3_splat(ball.centre));
    return 1 / (1 + (vsquare(away.x) + vsquare(away.z)) *
                        (float)(world->floor.material.fade / square(ball.radius)));
}

/* How much of each ray sees the real marble and not its proxy, from 0 to 1. */
SIMD vfloat share_of_real(const MarbleLanes *some, vfloat throughput, const TraceContext *trace) {
    const NeighbourQuality *quality = &trace->quality->neighbours;
    if (trace->depth > quality->most_marbles) return vsplat(0);
    const int i = some->i;
    const vfloat weak = quality->proxy_below *
                        (1 + vload(some->rays->footprint + i) * (1 / quality->coarse_angle)),
                 width_in_radii = vload(some->hits->width + i) *
                                  (float)(1 / trace->world->marbles[some->marble].ball.radius);
    return vsaturate(throughput * vload(some->brightness + i) / weak - 1) *
           vsaturate(2 - width_in_radii);
}

/* Adds what the rays see in the marble's mirror map, and returns the throughput that is left. */
SIMD vvec3 read_mirror_map(Span3 *light, const MarbleLanes *some, vvec3 throughput,
                           const MirrorMap *map) {
    float shares[LANES] = {0}, seen[3][LANES] = {0};
    FOR_EACH_BIT(lane, vbits(some->lanes)) {
        const Span3 *origins = &some->rays->origin;
        Color own = {0};
        shares[lane] =
            mirror_map_read(&own, map, origins->x[some->i + lane], origins->z[some->i + lane]);
        for (int c = 0; c < 3; c++) seen[c][lane] = own.rgb[c];
    }
    v3_accumulate(light, some->i,
                  v3_multiply(v3_scale(throughput, vload(shares)),
                              (vvec3){vload(seen[0]), vload(seen[1]), vload(seen[2])}));
    return v3_scale(throughput, 1 - vload(shares));
}

/* The radiance that a proxy sends back along some rays. See Proxy. */
SIMD vvec3 radiance_of_proxy(const Proxy *proxy, vvec3 ray, bool ignores_glow) {
    vvec3 radiance = v3_along(v3_color(proxy->mean), v3_color(proxy->gradient[0]), -ray.x);
    radiance = v3_along(radiance, v3_color(proxy->gradient[1]), -ray.y);
    radiance = v3_max(v3_along(radiance, v3_color(proxy->gradient[2]), -ray.z), v3_grey(vsplat(0)));
    return ignores_glow ? radiance : v3_add(radiance, v3_color(proxy->emission));
}

SIMD vmask has_batch(const QueuedHits *queued, int i) {
    return vless(vsplat(NO_BATCH), vload(queued->batch + i));
}

/* `throughput` is the rays' own, from before the hits hid any. */
SIMD void queue_lanes(QueuedHits *queued, Span3 *light, MirrorRays *mirror, const MarbleLanes *some,
                      vvec3 throughput, const TraceContext *trace) {
    const int i = some->i;
    const float spread = some->rays->spread;
    if (mirror) throughput = v3_scale(throughput, mirror_strength(some, trace->world));
    const vfloat real =
        share_of_real(some, v3_peak(throughput), trace) *
        (mirror ? (float)(1 - smoothstep(SHARP_MIRROR_CONE, BLURRED_MIRROR_CONE, spread)) : 1);
    throughput = v3_scale(throughput, vwhere(some->lanes, vload(some->hits->coverage + i)));
    if (mirror) v3_accumulate(&mirror->shown, i, throughput);
    if (trace->mirror_maps && trace->mirror_maps[some->marble].image.floats)
        throughput = read_mirror_map(light, some, throughput, &trace->mirror_maps[some->marble]);

    const vvec3 proxy = radiance_of_proxy(&trace->light->proxies[some->marble],
                                          v3_load(&some->rays->direction, i), trace->ignores_glow);
    v3_accumulate(light, i,
                  v3_select(some->lanes, v3_multiply(v3_scale(throughput, 1 - real), proxy),
                            v3_grey(vsplat(0))));

    const vvec3 entering = v3_scale(throughput, real * emphasis_of(trace, some->marble));
    const vmask enters = vboth(some->lanes, vpositive(v3_peak(entering))),
                is_strong = vless(vsplat(strong_throughput(trace, some->marble, spread)),
                                  v3_peak(entering));
    v3_store(&queued->throughput, i, v3_select(enters, entering, v3_load(&queued->throughput, i)));
    vstore(queued->batch + i,
           vselect(enters, (float)(2 * some->marble) + vwhere(is_strong, vsplat(1)),
                   vload(queued->batch + i)));
}

SIMD void queue_rank(QueuedHits *queued, Span3 *light, Rays *rays, MirrorRays *mirror,
                     const WorldHits *all, int rank, const TraceContext *trace) {
    const RankedHits *hits = &all->ranks[rank];
    queued->waiting = 0;
    for (int i = 0; i < rays->count; i += LANES) {
        const vfloat marbles = vload(hits->marble + i);
        const vmask is_hit = vless(vsplat(NO_MARBLE), marbles);
        if (!vany(is_hit)) continue;
        const vvec3 throughput = v3_load(&rays->throughput, i);
        vstore(queued->batch + i, vsplat(NO_BATCH));
        v3_store(&queued->throughput, i, v3_grey(vsplat(0)));
        for (unsigned left = vbits(is_hit); left;) {
            const float marble = hits->marble[i + __builtin_ctz(left)];
            const MarbleLanes some = {rays, hits,        all->brightness,
                                      i,    (int)marble, lanes_with(marbles, marble)};
            queue_lanes(queued, light, mirror, &some, throughput, trace);
            left &= ~vbits(some.lanes);
        }
        queued->waiting |= (unsigned)vany(has_batch(queued, i)) << i / LANES;
        v3_store(&rays->throughput, i,
                 v3_scale(throughput, 1 - vwhere(is_hit, vload(hits->coverage + i))));
    }
}

void KERNEL(queue_rays)(RayQueue *restrict queue, Span3 *restrict light, Rays *rays,
                        MirrorRays *mirror, const WorldHits *hits, const TraceContext *trace) {
    for (int rank = 0; rank < hits->count; rank++)
        queue_rank(&queue->ranks[rank], light, rays, mirror, hits, rank, trace);
}

/* The batch of the first ray that waits, in the nearest rank that has one. */
SIMD float next_batch(const RayQueue *queue, int ranks) {
    for (const QueuedHits *each = queue->ranks; each < queue->ranks + ranks; each++) {
        if (!each->waiting) continue;
        const int i = __builtin_ctz(each->waiting) * LANES;
        return each->batch[i + __builtin_ctz(vbits(has_batch(each, i)))];
    }
    return NO_BATCH;
}

/* A vector of rays, some of which enter a marble. */
typedef struct {
    vmask lanes;
    vvec3 throughput;
    vfloat width;
} Entering;

/* Takes a batch's rays out of the vector `v`. A ray hits a marble only once, so no lane is taken
 * from two of its hits. */
SIMD Entering take_from_vector(RayQueue *queue, const WorldHits *hits, int v, float chosen) {
    const int i = v * LANES;
    Entering taken = {0};
    for (int rank = 0; rank < hits->count; rank++) {
        QueuedHits *each = &queue->ranks[rank];
        if (!(each->waiting >> v & 1)) continue;
        const vfloat batches = vload(each->batch + i);
        const vmask goes = lanes_with(batches, chosen);
        if (!vany(goes)) continue;
        taken = (Entering){veither(taken.lanes, goes),
                           v3_select(goes, v3_load(&each->throughput, i), taken.throughput),
                           vselect(goes, vload(hits->ranks[rank].width + i), taken.width)};
        vstore(each->batch + i, vselect(goes, vsplat(NO_BATCH), batches));
        if (!vany(has_batch(each, i))) each->waiting &= ~(1U << v);
    }
    return taken;
}

/* The packed count never passes `i`, so the stores of whole vectors stay within the spans. */
void KERNEL(dequeue_batch)(RayBatch *restrict batch, RayQueue *restrict queue, const Rays *rays,
                           const WorldHits *hits) {
    Rays *packed = &batch->rays;
    const float chosen = next_batch(queue, hits->count);
    unsigned waiting = 0;
    for (int rank = 0; rank < hits->count; rank++) waiting |= queue->ranks[rank].waiting;
    packed->count = 0;
    FOR_EACH_BIT(v, waiting) {
        const Entering taken = take_from_vector(queue, hits, v, chosen);
        if (!vany(taken.lanes)) continue;
        const vint order = vset_lanes(taken.lanes);
        const int i = v * LANES, end = packed->count;
        v3_move(&packed->origin, end, &rays->origin, i, order);
        v3_move(&packed->direction, end, &rays->direction, i, order);
        vmove(packed->footprint + end, rays->footprint + i, order);
        v3_store(&packed->throughput, end,
                 (vvec3){vpermute(taken.throughput.x, order), vpermute(taken.throughput.y, order),
                         vpermute(taken.throughput.z, order)});
        vstore(batch->widths + end, vpermute(taken.width, order));
        vstore(batch->indices + end, vto_float(order + i));
        packed->count = end + __builtin_popcount(vbits(taken.lanes));
    }
    packed->spread = rays->spread;
    packed->environment = rays->environment;
    batch->marble = (int)chosen / 2;
}

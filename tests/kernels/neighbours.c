/* Checks of the kernels that decide how rays see the marbles that they hit, and batch them. */
#include "inputs.h"

#include "render/transport/neighbours.h"

enum { MARBLES = 3 };

/* The rays take the marbles in turn, and every fourth misses. Some are wider than their marble. */
static WorldHits hits_in_turn(void) {
    WorldHits hits = {.has_any = true};
    for (int i = 0; i < SPAN; i++)
        hits.marble[i] = i < SAMPLES ? (float)(i % (MARBLES + 1) - 1) : NO_MARBLE;
    random_floats(hits.coverage, SPAN, 0.2, 1);
    random_floats(hits.width, SPAN, 0, 2.5);
    random_floats(hits.brightness, SPAN, 1, 2);
    return hits;
}

static Color random_color(double low, double high) {
    Color color;
    random_floats(color.rgb, 3, low, high);
    return color;
}

static Proxy random_proxy(void) {
    Proxy proxy = {.mean = random_color(0, 1)};
    for (int axis = 0; axis < 3; axis++) proxy.gradient[axis] = random_color(-0.5, 0.5);
    proxy.emission = random_color(0, 1);
    return proxy;
}

/* What a marble hides of a ray goes to its proxy or to the queue, and nothing is lost. */
void check_queue_rays(Isa isa) {
    Marble marbles[MARBLES] = {0};
    Proxy proxies[MARBLES];
    for (int i = 0; i < MARBLES; i++) marbles[i].ball = UNIT_BALL, proxies[i] = random_proxy();
    const Quality quality = {.neighbours = {.most_marbles = 1,
                                            .proxy_below = 0.2F,
                                            .coarse_angle = INFINITY,
                                            .strong_above = 0.4F}};
    const TraceContext trace = {.world = &(World){.count = MARBLES, .marbles = marbles},
                                .light = &(BakedLight){.proxies = proxies},
                                .quality = &quality};
    const WorldHits hits = hits_in_turn();
    Rays before = random_rays();
    random_span(&before.throughput, 0, 1);
    for (int i = 0; i < SPAN; i += 5) span_set(&before.throughput, i, grey(0.15));
    Rays rays = before;
    RayQueue queue;
    Span3 light = {0};
    RUN_KERNEL(isa, queue_rays, &queue, &light, &rays, NULL, &hits, &trace);

    for (int i = 0; i < SAMPLES; i++) {
        const int marble = (int)hits.marble[i];
        const Vec3 throughput = span_at(&before.throughput, i),
                   hidden = vec3_scale(throughput, marble == NO_MARBLE ? 0 : hits.coverage[i]);
        EXPECT3(span_at(&rays.throughput, i), vec3_subtract(throughput, hidden), 2e-7);

        const double real = clamp(peak(throughput) * hits.brightness[i] / 0.2 - 1, 0, 1) *
                            clamp(2 - hits.width[i], 0, 1);
        const Vec3 entering = vec3_scale(hidden, real);
        EXPECT(queue.batch[i], peak(entering) > 0 ? 2 * marble + (peak(entering) > 0.4) : -1, 0);
        if (peak(entering) > 0) EXPECT3(span_at(&queue.throughput, i), entering, 1e-6);

        const Proxy *proxy = &proxies[max_int(marble, 0)];
        const Float3 back = float3_of(vec3_scale(span_at(&before.direction, i), -1));
        EXPECT3(span_at(&light, i),
                product(vec3_subtract(hidden, entering),
                        vec3_add(vec3_of_color(proxy_radiance(proxy, back)),
                                 vec3_of_color(proxy->emission))),
                2e-6);
    }
}

/* Batches come out in the order of their first rays, and the rays of each keep their order. */
void check_dequeue_batch(Isa isa) {
    enum { PERIOD = 2 * MARBLES + 1 }; /* every batch has a ray, and then one ray has no batch */
    const Rays rays = random_rays();
    const WorldHits hits = hits_in_turn();
    RayQueue queue;
    random_span(&queue.throughput, 0, 1);
    for (int i = 0; i < SPAN; i++)
        queue.batch[i] = i < SAMPLES ? (float)(PERIOD - 2 - i % PERIOD) : -1;

    RayBatch batch;
    for (int first = 0; first < PERIOD - 1; first++) {
        RUN_KERNEL(isa, dequeue_batch, &batch, &queue, &rays, &hits);
        const int marble = (PERIOD - 2 - first) / 2;
        EXPECT(batch.marble, marble, 0);
        EXPECT(batch.rays.count, divide_up(SAMPLES - first, PERIOD), 0);
        for (int k = 0, i = first; i < SAMPLES; k++, i += PERIOD) {
            EXPECT(batch.indices[k], i, 0);
            EXPECT(batch.widths[k], hits.width[i], 0);
            EXPECT(batch.rays.footprint[k], rays.footprint[i], 0);
            EXPECT3(span_at(&batch.rays.origin, k), span_at(&rays.origin, i), 0);
            EXPECT3(span_at(&batch.rays.direction, k), span_at(&rays.direction, i), 0);
            EXPECT3(span_at(&batch.rays.throughput, k), span_at(&queue.throughput, i), 0);
        }
    }
    RUN_KERNEL(isa, dequeue_batch, &batch, &queue, &rays, &hits);
    EXPECT(batch.rays.count, 0, 0);
}

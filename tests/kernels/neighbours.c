/* Checks of the kernels that decide how rays see the marbles that they hit, and batch them. */
#include "inputs.h"

#include "render/transport/neighbours.h"

enum { MARBLES = 3, RANKS = 2 };

/* The rays take the marbles in turn, and every fourth misses. Every other ray that hits goes on to
 * the next marble. Some are wider than their marble. */
static WorldHits hits_in_turn(void) {
    WorldHits hits = {.count = RANKS};
    for (int i = 0; i < SPAN; i++) {
        const int first = i < SAMPLES ? i % (MARBLES + 1) - 1 : NO_MARBLE;
        hits.ranks[0].marble[i] = (float)first;
        hits.ranks[1].marble[i] =
            first != NO_MARBLE && i / 4 % 2 ? (float)((first + 1) % MARBLES) : NO_MARBLE;
    }
    for (int rank = 0; rank < RANKS; rank++) {
        random_floats(hits.ranks[rank].coverage, SPAN, 0.2, 1);
        random_floats(hits.ranks[rank].width, SPAN, 0, 2.5);
    }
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
    marbles[0].interior.march_steps = marbles[1].interior.march_steps = 8;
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
    for (int i = 0; i < SPAN; i++)
        queue.ranks->batch[i] = -1; /* a vector with no hit is left unset */
    Span3 light = {0};
    RUN_KERNEL(isa, queue_rays, &queue, &light, &rays, NULL, &hits, &trace);

    for (int i = 0; i < SAMPLES; i++) {
        Vec3 throughput = span_at(&before.throughput, i), seen = grey(0);
        for (int rank = 0; rank < RANKS && hits.ranks[rank].marble[i] != NO_MARBLE; rank++) {
            const RankedHits *own = &hits.ranks[rank];
            const int marble = (int)own->marble[i];
            const double real = clamp(peak(throughput) * hits.brightness[i] / 0.2 - 1, 0, 1) *
                                clamp(2 - own->width[i], 0, 1);
            const Vec3 hidden = vec3_scale(throughput, own->coverage[i]),
                       entering = vec3_scale(hidden, real);
            const bool is_strong = marbles[marble].interior.march_steps > 0 && peak(entering) > 0.4;
            EXPECT(queue.ranks[rank].batch[i], peak(entering) > 0 ? 2 * marble + is_strong : -1, 0);
            EXPECT3(span_at(&queue.ranks[rank].throughput, i), entering, 1e-6);

            const Proxy *proxy = &proxies[marble];
            const Float3 back = float3_of(vec3_scale(span_at(&before.direction, i), -1));
            seen = vec3_add(seen, product(vec3_subtract(hidden, entering),
                                          vec3_add(vec3_of_color(proxy_radiance(proxy, back)),
                                                   vec3_of_color(proxy->emission))));
            throughput = vec3_subtract(throughput, hidden);
        }
        if (hits.ranks->marble[i] == NO_MARBLE) EXPECT(queue.ranks->batch[i], -1, 0);
        EXPECT3(span_at(&rays.throughput, i), throughput, 2e-7);
        EXPECT3(span_at(&light, i), seen, 2e-6);
    }
}

/* Batches come out in the order of their first rays, and the rays of each keep their order. */
static void check_order_of_batches(Isa isa) {
    enum { PERIOD = 2 * MARBLES + 1 }; /* every batch has a ray, and then one ray has no batch */
    const int lanes = isa == ISA_AVX512 ? 16 : isa == ISA_AVX2 ? 8 : 4;
    const Rays rays = random_rays();
    WorldHits hits = hits_in_turn();
    hits.count = 1;
    RayQueue queue;
    QueuedHits *nearest = queue.ranks;
    random_span(&nearest->throughput, 0, 1);
    nearest->waiting = 0;
    for (int i = 0; i < SPAN; i++) {
        nearest->batch[i] = i < SAMPLES ? (float)(PERIOD - 2 - i % PERIOD) : -1;
        nearest->waiting |= (unsigned)(nearest->batch[i] >= 0) << i / lanes;
    }

    RayBatch batch;
    for (int first = 0; first < PERIOD - 1; first++) {
        RUN_KERNEL(isa, dequeue_batch, &batch, &queue, &rays, &hits);
        const int marble = (PERIOD - 2 - first) / 2;
        EXPECT(batch.marble, marble, 0);
        EXPECT(batch.rays.count, divide_up(SAMPLES - first, PERIOD), 0);
        for (int k = 0, i = first; i < SAMPLES; k++, i += PERIOD) {
            EXPECT(batch.indices[k], i, 0);
            EXPECT(batch.widths[k], hits.ranks->width[i], 0);
            EXPECT3(span_at(&batch.rays.throughput, k), span_at(&nearest->throughput, i), 0);
        }
    }
    RUN_KERNEL(isa, dequeue_batch, &batch, &queue, &rays, &hits);
    EXPECT(batch.rays.count, 0, 0);
}

/* A marble's rays share a batch, whichever of their hits they come from. */
static void check_shared_batches(Isa isa) {
    Marble marbles[MARBLES] = {0};
    Proxy black[MARBLES] = {0};
    for (int i = 0; i < MARBLES; i++) marbles[i].ball = (Ball){.radius = 100};
    const Quality quality = {
        .neighbours = {.most_marbles = 1, .proxy_below = 1e-12F, .coarse_angle = INFINITY}};
    const TraceContext trace = {.world = &(World){.count = MARBLES, .marbles = marbles},
                                .light = &(BakedLight){.proxies = black},
                                .quality = &quality};
    const WorldHits hits = hits_in_turn();
    Rays rays = random_rays();
    random_span(&rays.throughput, 0.5, 1);
    RayQueue queue;
    RUN_KERNEL(isa, queue_rays, &queue, &(Span3){0}, &rays, NULL, &hits, &trace);

    RayBatch batch;
    for (int marble = 0; marble < MARBLES; marble++) {
        RUN_KERNEL(isa, dequeue_batch, &batch, &queue, &rays, &hits);
        EXPECT(batch.marble, marble, 0);
        int k = 0;
        for (int hit = 0; hit < RANKS * SAMPLES; hit++) {
            const int i = hit / RANKS, rank = hit % RANKS;
            if (hits.ranks[rank].marble[i] != (float)marble) continue;
            EXPECT(batch.indices[k], i, 0);
            EXPECT(batch.widths[k], hits.ranks[rank].width[i], 0);
            EXPECT(batch.rays.footprint[k], rays.footprint[i], 0);
            EXPECT3(span_at(&batch.rays.origin, k), span_at(&rays.origin, i), 0);
            EXPECT3(span_at(&batch.rays.direction, k), span_at(&rays.direction, i), 0);
            EXPECT3(span_at(&batch.rays.throughput, k), span_at(&queue.ranks[rank].throughput, i),
                    0);
            k++;
        }
        EXPECT(batch.rays.count, k, 0);
    }
    RUN_KERNEL(isa, dequeue_batch, &batch, &queue, &rays, &hits);
    EXPECT(batch.rays.count, 0, 0);
}

void check_dequeue_batch(Isa isa) {
    check_order_of_batches(isa);
    check_shared_batches(isa);
}

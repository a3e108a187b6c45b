/* Checks of the kernels that take light through a ball of tinted glass, against a ray that is
 * followed from one interface to the next. */
#include "inputs.h"

#include "render/accel/chords.h"
#include "render/transport/paths.h"

#define IOR 1.5
static const Optics OPTICS = {
    .refracts = true, .ior = IOR, .log2_transmittance = {{-0.1F, -0.5F, -1}}};

typedef struct {
    Vec3 origin, direction, throughput;
    double reflectance; /* where it leaves */
} PlainExit;

/* The ray that leaves after some internal reflections. */
static PlainExit plain_exit(const MarbleHits *hits, int i, int bounces, double ior) {
    Vec3 point = vec3_normalize(span_at(&hits->point, i));
    PlainSplit split = plain_split(vec3_normalize(span_at(&hits->direction, i)), point, 1 / ior);
    Vec3 ray = split.refracted;
    double share = hits->throughput[i] * (1 - split.reflectance), length = 0;
    for (int chord = 0; chord <= bounces; chord++, ray = split.reflected) {
        const double across = -2 * vec3_dot(point, ray);
        point = vec3_along(point, ray, across);
        length += across;
        split = plain_split(ray, vec3_scale(point, -1), ior);
        share *= chord < bounces ? split.reflectance : 1 - split.reflectance;
    }
    const Vec3 depth = vec3_scale(vec3_of_color(OPTICS.log2_transmittance), length),
               tint = {exp2(depth.x), exp2(depth.y), exp2(depth.z)};
    return (PlainExit){point, split.refracted, vec3_scale(tint, share), split.reflectance};
}

void check_share_among_chords(Isa isa) {
    const MarbleHits hits = random_hits();
    const MarbleSpan span = {.marble = &(Marble){.surface.optics = OPTICS}, .hits = &hits};
    CloudIntegral cloud;
    random_span(&cloud.color, 0, 1);
    for (int chord = 0; chord < CHORDS; chord++) random_floats(cloud.opacity[chord], SPAN, 0, 1);
    Span3 light, throughputs[CHORDS];
    random_span(&light, 1, 1);
    RUN_KERNEL(isa, share_among_chords, &light, throughputs, &cloud, &span);
    for (int i = 0; i < SAMPLES; i++) {
        const double crossing = 1 - plain_exit(&hits, i, 0, IOR).reflectance;
        EXPECT3(span_at(&light, i),
                vec3_along(grey(1), span_at(&cloud.color, i), hits.throughput[i] * crossing), 2e-6);
        for (int chord = 0; chord < CHORDS; chord++) {
            /* The last chord lets out what would have been reflected too. */
            const double share =
                (1 - cloud.opacity[chord][i]) / (chord + 1 < CHORDS ? 1 : crossing);
            EXPECT3(span_at(&throughputs[chord], i),
                    vec3_scale(plain_exit(&hits, i, chord, IOR).throughput, share), 1e-5);
        }
    }
}

void check_exit_after_chord(Isa isa) {
    const MarbleHits hits = random_hits();
    const MarbleSpan span = {.marble = &(Marble){.surface.optics = OPTICS}, .hits = &hits};
    Span3 throughputs;
    random_span(&throughputs, 0, 1);
    for (int chord = 0; chord < CHORDS; chord++) {
        Exits exits;
        RUN_KERNEL(isa, exit_after_chord, &exits, &span, &throughputs, chord);
        for (int i = 0; i < SAMPLES; i++) {
            const PlainExit plain = plain_exit(&hits, i, chord, IOR);
            EXPECT3(span_at(&exits.rays.origin, i), plain.origin, 1e-5);
            EXPECT3(span_at(&exits.rays.direction, i), plain.direction, 1e-5);
            EXPECT3(span_at(&exits.rays.throughput, i), span_at(&throughputs, i), 0);
            EXPECT(exits.bounces[i], chord, 0);
            expect_same_everywhere(exits.rays.footprint[i]);
        }
    }
}

/* An exit that is turned to a waveband is the exit of glass with that waveband's index. */
void check_disperse_exits(Isa isa) {
    const MarbleHits hits = random_hits();
    const Waveband band = {.ior = 1.56F, .ior_range = 0.01F, .share = {{0.2F, 0.5F, 0.7F}}};
    Exits exits = {.rays = random_rays()};
    for (int i = 0; i < SPAN; i++) {
        const PlainExit plain = plain_exit(&hits, i, i % 3, IOR);
        span_set(&exits.rays.origin, i, plain.origin);
        span_set(&exits.rays.direction, i, plain.direction);
        exits.bounces[i] = (float)(i % 3);
    }
    Rays rays;
    RUN_KERNEL(isa, disperse_exits, &rays, &exits, IOR, &band, false);
    EXPECT(rays.count, SAMPLES, 0);
    for (int i = 0; i < SAMPLES; i++) {
        const bool is_dispersed = i % 3 < UNDISPERSED_BOUNCES;
        const PlainExit plain = plain_exit(&hits, i, i % 3, is_dispersed ? band.ior : IOR);
        EXPECT3(span_at(&rays.origin, i), plain.origin, 3e-6);
        EXPECT3(span_at(&rays.direction, i), plain.direction, 3e-6);
        EXPECT3(span_at(&rays.throughput, i),
                product(span_at(&exits.rays.throughput, i),
                        is_dispersed ? vec3_of_color(band.share) : grey(0)),
                1e-7);
    }
}

/* Follows paths through an empty, turned ball for some segments. Each ends in one exit. The
 * tolerances allow for the small gap by which a path starts clear of an interface. */
static void check_segments(Isa isa, int segments) {
    const Marble empty = {.surface.optics = OPTICS};
    static const MarbleLight no_light;
    static PathStack stack;
    static PaintQueue paint;
    const MarbleHits hits = random_hits();
    const Rotation to_marble = random_rotation();
    const PathSetup setup = {.marble = &empty,
                             .interior = &empty.interior,
                             .light = &no_light,
                             .quality = &quality_of(QUALITY_EXACT)->paths,
                             .optics = OPTICS,
                             .to_marble = to_marble,
                             .to_world = rotation_inverse(to_marble),
                             .reflection_cutoff = 1e-9F,
                             .widest_reflected = INFINITY,
                             .sharpness = 1};
    RUN_KERNEL(isa, start_paths, &stack, &setup, &hits, NULL);
    for (int bounces = 0; bounces < segments; bounces++) {
        EXPECT(stack.count, SAMPLES, 0);
        PathResults results;
        RUN_KERNEL(isa, advance_paths, &results, &paint, &stack, &setup);
        const Rays *rays = &results.ends.exits.rays;
        for (int i = 0; i < rays->count; i++) {
            const PlainExit plain = plain_exit(&hits, (int)results.ends.sum[i], bounces, IOR);
            EXPECT3(span_at(&rays->origin, i), plain.origin, 1e-4 * square(bounces + 1));
            EXPECT3(span_at(&rays->direction, i), plain.direction, 3e-4 * square(bounces + 1));
            EXPECT3(span_at(&rays->throughput, i), plain.throughput, 3e-4);
            EXPECT(results.ends.exits.bounces[i], bounces, 0);
            EXPECT(results.ends.area[i], 1, 0);
        }
    }
}

/* Only the kernels know the stack's layout, so a path's start is judged by where it first leaves.
 */
void check_start_paths(Isa isa) { check_segments(isa, 1); }
void check_advance_paths(Isa isa) { check_segments(isa, 3); }

/* Paths that end in another order must give the same sums, to the bit. */
void check_add_exactly(Isa isa) {
    enum { SUMS = 5 };
    PathResults results[2] = {0};
    Vec3 wanted[SUMS] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const float level = random_float(0, 1), area = i % 3 ? 1 : 0.25F;
        const Vec3 light = {level, 300 * level, level / 1000};
        for (int order = 0; order < 2; order++) {
            const int place = order ? SAMPLES - 1 - i : i;
            span3_set(&results[order].light, place, light);
            results[order].ends.area[place] = area;
            results[order].ends.sum[place] = (float)(i % SUMS);
        }
        wanted[i % SUMS] = vec3_along(wanted[i % SUMS], light, area);
    }
    ExactSum sums[2][SUMS] = {0};
    for (int order = 0; order < 2; order++)
        RUN_KERNEL(isa, add_exactly, sums[order], results[order].ends.sum, &results[order].light,
                   results[order].ends.area, SAMPLES);
    for (int i = 0; i < SUMS; i++) {
        const double *sum = sums[0][i], *other = sums[1][i];
        EXPECT3(((Vec3){sum[0], sum[1], sum[2]}), wanted[i], 1e-3);
        EXPECT3(((Vec3){other[0], other[1], other[2]}), ((Vec3){sum[0], sum[1], sum[2]}), 0);
    }
}

/* Ends whose sums are their own indices. Every third has no throughput, and every other a bounce.
 */
static PathEnds numbered_ends(void) {
    PathEnds ends = {.exits.rays = random_rays()};
    for (int i = 0; i < SPAN; i++) {
        span_set(&ends.exits.rays.throughput, i, grey(i % 3));
        ends.exits.bounces[i] = (float)(i % 2);
        ends.sum[i] = (float)i;
        ends.area[i] = random_float(0, 1);
    }
    return ends;
}

void check_queue_exits(Isa isa) {
    const PathEnds ends = numbered_ends();
    const Rays *rays = &ends.exits.rays;
    for (int sorts = 0; sorts < 2; sorts++) {
        PathEnds queues[2] = {{.exits.see_backdrop = sorts}};
        int taken = 0, counts[2] = {0};
        RUN_KERNEL(isa, queue_exits, queues, &taken, &ends);
        EXPECT(taken >= SAMPLES, true, 0);
        for (int i = 0; i < SAMPLES; i++) {
            if (i % 3 == 0) continue;
            const int own = !sorts || i % 2, place = counts[own]++;
            const Exits *exits = &queues[own].exits;
            EXPECT(queues[own].sum[place], i, 0);
            EXPECT(queues[own].area[place], ends.area[i], 0);
            EXPECT(exits->bounces[place], i % 2, 0);
            EXPECT(exits->rays.footprint[place], rays->footprint[i], 0);
            EXPECT3(span_at(&exits->rays.origin, place), span_at(&rays->origin, i), 0);
            EXPECT3(span_at(&exits->rays.direction, place), span_at(&rays->direction, i), 0);
            EXPECT3(span_at(&exits->rays.throughput, place), grey(i % 3), 0);
        }
        for (int i = 0; i < 2; i++) EXPECT(queues[i].exits.rays.count, counts[i], 0);
    }
}

/* Every instruction set has at least four lanes. */
void check_pad_exits(Isa isa) {
    PathEnds ends = numbered_ends();
    Rays *rays = &ends.exits.rays;
    const Vec3 last = span_at(&rays->direction, MAX_LANES + 1);
    rays->count = MAX_LANES + 2;
    for (int i = rays->count; i < SPAN; i++) {
        span_set(&rays->direction, i, grey(NAN));
        span_set(&rays->throughput, i, grey(NAN));
    }
    RUN_KERNEL(isa, pad_exits, &ends.exits);
    EXPECT3(span_at(&rays->direction, MAX_LANES + 1), last, 0);
    for (int i = rays->count; i < MAX_LANES + 4; i++) {
        EXPECT(vec3_length(span_at(&rays->direction, i)), 1, 1e-6);
        EXPECT3(span_at(&rays->throughput, i), grey(0), 0);
    }
}

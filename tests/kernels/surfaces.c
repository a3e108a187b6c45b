/* Checks of the kernels that shade a marble's outer surface. */
#include "inputs.h"

#include "support/harness.h"
#include "support/maps.h"

void check_find_bumps(Isa isa) {
    const MarbleHits hits = random_hits();
    const Rotation to_marble = random_rotation();
    const Picture normals = wavy_map(64, 32, 3, 3, 0.4);
    Image image = image_of(normals);
    Bumps bumps = {.scratch_depth = 0.03F, .ripples.slope = 0.05F};
    ASSERT_OK(map_from_image(&bumps.scratches, &image, 3, POLES_CLAMP, &last_error));
    Ripples *ripples = &bumps.ripples;
    for (int k = 0; k < RIPPLES; k++) ripples->headings[k] = float3_of(random_direction());
    random_floats(ripples->cycles, RIPPLES, 1, 4);
    random_floats(ripples->phases, RIPPLES, 0, 1);
    Span3 offsets;
    RUN_KERNEL(isa, find_bumps, &offsets, &bumps, true, &to_marble, &hits);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 point = rotate(to_marble, span_at(&hits.point, i)),
                   east = vec3_normalize((Vec3){-point.z, 0, point.x}),
                   tilt = vec3_along(grey(-1), color_along(normals, point), 2);
        Vec3 slope =
            vec3_scale(vec3_along(vec3_scale(east, tilt.x), vec3_cross(east, point), tilt.y),
                       bumps.scratch_depth / fmax(tilt.z, 0.1));
        for (int k = 0; k < RIPPLES; k++) {
            const Vec3 heading = {ripples->headings[k].x, ripples->headings[k].y,
                                  ripples->headings[k].z};
            slope = vec3_along(slope, heading,
                               ripples->slope * sin(2 * PI *
                                                    (vec3_dot(point, heading) * ripples->cycles[k] +
                                                     ripples->phases[k])));
        }
        EXPECT3(rotate(to_marble, span_at(&offsets, i)),
                vec3_along(slope, point, -vec3_dot(slope, point)), 5e-5);
    }
    map_free(&bumps.scratches);
    image_free(&image);
}

void check_aim_reflections(Isa isa) {
    const MarbleHits hits = random_hits();
    Span3 bumps;
    random_span(&bumps, -0.05, 0.05);
    Rays rays;
    RUN_KERNEL(isa, aim_reflections, &rays,
               &(SurfacePoints){&(Surface){.alpha = 0}, &hits, .bumps = &bumps}, 3);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 point = span_at(&hits.point, i),
                   normal = vec3_normalize(vec3_add(point, span_at(&bumps, i)));
        EXPECT3(span_at(&rays.origin, i), point, 0);
        EXPECT3(span_at(&rays.direction, i),
                plain_split(span_at(&hits.direction, i), normal, 1).reflected, 1e-6);
        EXPECT(rays.footprint[i], 3 * 2.0 * hits.spacing[i] / hits.cos_incidence[i], 2e-7);
    }
}

void check_reflect_from_dielectric(Isa isa) {
    const MarbleHits hits = random_hits();
    Rays rays;
    RUN_KERNEL(isa, reflect_from_dielectric, &rays,
               &(SurfacePoints){&(Surface){.optics.ior = 1.7F}, &hits, .to_marble = &NO_ROTATION});
    for (int i = 0; i < SAMPLES; i++) {
        const PlainSplit split =
            plain_split(span_at(&hits.direction, i), span_at(&hits.point, i), 1 / 1.7);
        EXPECT3(span_at(&rays.throughput, i), grey(hits.throughput[i] * split.reflectance), 1e-6);
    }
}

/* A made-up table for the split sum, by the cosine of the view angle. */
static double scale_at(double cosine) { return 0.3 + 0.6 * cosine; }
static double bias_at(double cosine) { return 0.3 * (1 - cosine); }

/* The material treats its channels alike, so the base colour is grey. */
void check_reflect_from_classic(Isa isa) {
    static Reflectance table;
    for (int i = 0; i <= REFLECTANCE_STEPS; i++) {
        table.scale_and_bias[i][0] = code_of(scale_at((double)i / REFLECTANCE_STEPS));
        table.scale_and_bias[i][1] = code_of(bias_at((double)i / REFLECTANCE_STEPS));
    }
    const MarbleHits hits = random_hits();
    const Picture irradiance = wavy_map(64, 32, 3, 2, 0.5);
    Map map = radiance_map_of(irradiance, isa);
    Span3 bases;
    for (int i = 0; i < SPAN; i++) span_set(&bases, i, grey(random_float(0, 1)));
    for (int halves = 0; halves <= 2; halves++) {
        const double metalness = halves / 2.0;
        const Surface surface = {.classic = {(float)metalness, 0.25F, 0.04F, &table}};
        Span3 light = {0};
        Rays rays;
        RUN_KERNEL(isa, reflect_from_classic, &light, &rays,
                   &(SurfacePoints){&surface, .hits = &hits}, &bases, &map, 0.25F);
        for (int i = 0; i < SAMPLES; i++) {
            const double cosine = hits.cos_incidence[i], base = bases.x[i],
                         f0 = mix(0.04, base, metalness),
                         single = f0 * scale_at(cosine) + bias_at(cosine),
                         lost = 1 - scale_at(cosine) - bias_at(cosine), mean = f0 + (1 - f0) / 21,
                         multiple = single * mean * lost / (1 - mean * lost),
                         diffuse = multiple + base * (1 - metalness) * (1 - single - multiple);
            const Vec3 sent = vec3_along(grey(0.25 * base),
                                         color_along(irradiance, span_at(&hits.point, i)), diffuse);
            EXPECT3(span_at(&rays.throughput, i), grey(single * hits.throughput[i]), 1e-4);
            EXPECT3(span_at(&light, i), vec3_scale(sent, hits.throughput[i]), 2e-3);
        }
    }
    map_free(&map);
}

/* Checks of the kernels that lay decals and frost on a marble, and of the figure. */
#include "inputs.h"
#include "probe.h"

#include "support/harness.h"

#define GLASS "surface.model=glass surface.roughness=0 volume.density=0 "

/* A blue band with a red patch on it, which has been moved round to +X. */
#define DECAL                                                                                      \
    "decal.patch=red decal.patch_size=1.4 decal.band=blue decal.band_size=0.8 decal.turn=90"

/* The colour at a point of the unit sphere, or black where there is none. */
static Vec3 plain_decal(Vec3 point) {
    if (point.x > 0 && length_of(point.y, point.z) < 0.7) return (Vec3){1, 0, 0};
    return (Vec3){0, 0, fabs(point.y) < 0.4};
}

/* Rays from the centre, each as wide as `width`. */
static Rays rays_outwards(float width) {
    Rays rays = random_rays();
    for (int i = 0; i < SPAN; i++) {
        span_set(&rays.origin, i, grey(0));
        rays.footprint[i] = width;
    }
    return rays;
}

void check_decals_shape(Isa isa) {
    const Rays rays = rays_outwards(1e-6F);
    Sightings seen;
    RUN_KERNEL(isa, probe_shapes, &seen, world_with(GLASS DECAL, isa)->marbles, &rays);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 color = plain_decal(span_at(&rays.direction, i));
        EXPECT(seen.distance[i], 1, 1e-3);
        EXPECT(seen.alpha[i], peak(color), 1e-5);
        EXPECT3(span_at(&seen.color, i), color, 1e-5);
    }
}

void check_lay_marks(Isa isa) {
    MarbleHits hits = random_hits();
    for (int i = 0; i < SPAN; i++) hits.spacing[i] = 1e-6F;
    const World *world = world_with(DECAL, isa);
    marbler_scene *scene = scene_with(DECAL);
    const MarbleParams params = scene->marble;
    marbler_scene_destroy(scene);
    const Surface surface = {
        .decals = acquire_decals(world_lease(world), &params, &(MarbleImages){0}, 0.01)};
    const Rotation to_marble = random_rotation();
    Span3 bases;
    float covers[SPAN];
    for (int i = 0; i < SPAN; i++) span_set(&bases, i, grey(0.5));
    RUN_KERNEL(isa, lay_marks, &bases, covers,
               &(SurfacePoints){&surface, &hits, .to_marble = &to_marble});
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 color = plain_decal(rotate(to_marble, span_at(&hits.point, i)));
        EXPECT(covers[i], peak(color), 1e-5);
        EXPECT3(span_at(&bases, i), peak(color) > 0 ? color : grey(0.5), 1e-5);
    }
}

static double mean_frost(const char *wear, float width, Isa isa) {
    enum { SPANS = 600 };
    const World *world = world_with(format(GLASS "handmade.wear=%s", wear), isa);
    double sum = 0;
    for (int k = 0; k < SPANS; k++) {
        const Rays rays = rays_outwards(width);
        Sightings seen;
        RUN_KERNEL(isa, probe_shapes, &seen, world->marbles, &rays);
        for (int i = 0; i < SAMPLES; i++) sum += seen.alpha[i];
    }
    return sum / SPANS / SAMPLES;
}

/* Frost is noise, with no plain form. What must hold is that it is sparse, that it grows with the
 * key, and that a wide beam sees about as much of it as a thin one. */
void check_frost_shape(Isa isa) {
    const double thin = mean_frost("1", 1e-4F, isa);
    ck_assert_double_gt(thin, 0.002);
    ck_assert_double_lt(thin, 0.05);
    ck_assert_double_lt(mean_frost("0.3", 1e-4F, isa), thin / 2);
    EXPECT(mean_frost("1", 0.004F, isa) / thin, 1, 0.3);
}

/* Moller and Trumbore's test, which shares nothing with the kernel's. */
static double distance_to_triangle(Vec3 origin, Vec3 ray, const Triangle *triangle) {
    const Vec3 a = vec3_of(triangle->points[0]),
               ab = vec3_subtract(vec3_of(triangle->points[1]), a),
               ac = vec3_subtract(vec3_of(triangle->points[2]), a),
               from_a = vec3_subtract(origin, a), p = vec3_cross(ray, ac),
               q = vec3_cross(from_a, ab);
    const double scale = 1 / vec3_dot(ab, p), u = vec3_dot(from_a, p) * scale,
                 v = vec3_dot(ray, q) * scale, distance = vec3_dot(ac, q) * scale;
    return u >= 0 && v >= 0 && u + v <= 1 && distance > 0 ? distance : INFINITY;
}

/* Every triangle is tried, with no tree. The model is red, and is at its own place or else at the
 * centre with a size of 1. */
static void check_model(const char *settings, bool is_in_own_place, Isa isa) {
    const World *world = world_with(settings, isa);
    const Mesh *mesh = &(*(const FigureModel *const *)world->marbles->interior.shapes->data)->mesh;
    const Vec3 centre = is_in_own_place ? mesh->own_centre : grey(0);
    const double size = is_in_own_place ? mesh->own_size : 1;
    Rays rays = random_rays();
    for (int i = 0; i < SPAN; i++)
        span_set(&rays.direction, i,
                 vec3_normalize(vec3_subtract(vec3_along(centre, random_direction(), 0.3),
                                              span_at(&rays.origin, i))));
    Sightings seen;
    RUN_KERNEL(isa, probe_shapes, &seen, world->marbles, &rays);
    int met = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 origin = span_at(&rays.origin, i), ray = span_at(&rays.direction, i);
        const double to_wall = distance_to_ball(origin, ray, UNIT_BALL);
        double nearest = to_wall;
        for (int k = 0; k < mesh->count; k++)
            nearest = fmin(nearest, size * distance_to_triangle(
                                               vec3_scale(vec3_subtract(origin, centre), 1 / size),
                                               ray, &mesh->triangles[k]));
        met += nearest < to_wall;
        EXPECT(seen.distance[i], nearest, 1e-4);
        EXPECT3(span_at(&seen.color, i), ((Vec3){nearest < to_wall, 0, 0}), 0);
    }
    ck_assert_int_gt(met, SAMPLES / 3);
}

void check_figure_shape(Isa isa) {
    check_model(GLASS "figure.model=firs figure.size=1 figure.color=red", false, isa);
}

void check_drift_shape(Isa isa) { check_model(GLASS "drift.color=red", true, isa); }

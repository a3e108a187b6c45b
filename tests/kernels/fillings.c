/* Checks of each shape and medium that a glass marble can hold, against its definition in the docs.
 */
#include "inputs.h"
#include "probe.h"

#include "render/interior/shapes/flakes.h"
#include "render/transport/bake/in_scattering.h"
#include "support/harness.h"
#include "support/maps.h"
#include "support/models.h"

#include <stdio.h>

#define GLASS "surface.model=glass surface.roughness=0 volume.density=0 "

/* ---- Shapes ---- */

/* As one entry of Sightings. */
typedef struct {
    double distance;
    Vec3 normal; /* either way round */
    double alpha;
    Vec3 color;
} Sighting;

static const Sighting NOTHING = {.distance = INFINITY};

typedef Sighting PlainShape(Vec3 origin, Vec3 ray);

static const World *clear_glass_with(const char *settings, Isa isa) {
    return world_with(format(GLASS "%s", settings), isa);
}

/* Shoots rays through the marble, and leaves what they met in `seen`. */
static Rays check_shape(Sightings *seen, const World *world, PlainShape *shape, double tolerance,
                        Isa isa) {
    Rays rays = random_rays();
    for (int i = 0; i < SPAN; i++) {
        const Vec3 target = vec3_scale(random_direction(), 0.4);
        span_set(&rays.direction, i,
                 vec3_normalize(vec3_subtract(target, span_at(&rays.origin, i))));
    }
    RUN_KERNEL(isa, probe_shapes, seen, world->marbles, &rays);
    int met = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 origin = span_at(&rays.origin, i), ray = span_at(&rays.direction, i);
        const double to_wall = distance_to_ball(origin, ray, UNIT_BALL);
        Sighting plain = shape(origin, ray);
        met += plain.distance < to_wall;
        if (plain.distance >= to_wall)
            plain = (Sighting){.distance = to_wall, .normal = vec3_along(origin, ray, to_wall)};
        EXPECT(seen->distance[i], plain.distance, tolerance);
        EXPECT3(span_at(&seen->normal, i),
                vec3_normalize(vec3_scale(plain.normal, -vec3_dot(plain.normal, ray))),
                10 * tolerance);
        EXPECT(seen->alpha[i], plain.alpha, 0.02); /* floats round across so thin a beam */
        EXPECT3(span_at(&seen->color, i), plain.color, tolerance);
    }
    ck_assert_int_gt(met, SAMPLES / 5);
    return rays;
}

/* The ellipsoid and the colours that the core, the bands and the vanes have here. */
#define SPINDLE(name)                                                                              \
    name ".radius=0.6 " name ".height=0.8 " name ".twist=0.7 " name ".opacity=0.75 " name          \
         ".colors=[red,lime,blue] "
static const Vec3 TO_SPHERE = {1 / 0.6, 1 / 0.8, 1 / 0.6};
static const Vec3 COLORS[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* a(p), in turns. */
static double winding(Vec3 p) {
    return fract(atan2(p.z, p.x) / (2 * PI) + 0.5 + 0.7 * p.y / 0.8 / 2);
}

/* Five stripes, of which 0.6 is painted. */
static Sighting plain_shell(Vec3 origin, Vec3 ray) {
    const Vec3 squashed = product(ray, TO_SPHERE);
    double gone = 0;
    for (int side = 0; side < 2 && gone < 2; side++) {
        gone += 1e-6; /* past the last crossing */
        gone += distance_to_ball(product(vec3_along(origin, ray, gone), TO_SPHERE), squashed,
                                 UNIT_BALL) /
                vec3_length(squashed);
        const Vec3 point = vec3_along(origin, ray, gone);
        if (gone < 2 && fract(5 * winding(point)) < 0.6)
            return (Sighting){gone, product(point, product(TO_SPHERE, TO_SPHERE)), 0.75,
                              COLORS[(int)(5 * winding(point)) % 3]};
    }
    return NOTHING;
}

void check_core_shape(Isa isa) {
    check_shape(&(Sightings){0},
                clear_glass_with(SPINDLE("core") "core.stripes=5 core.cover=0.6", isa), plain_shell,
                1e-4, isa);
}

void check_bands_shape(Isa isa) {
    check_shape(
        &(Sightings){0},
        clear_glass_with(SPINDLE("bands") "bands.stripes=5 bands.cover=0.6 bands.strands=1", isa),
        plain_shell, 1e-4, isa);
}

/* Three sheets, found by small steps. */
static Sighting plain_vanes(Vec3 origin, Vec3 ray) {
    const double step = 1e-4;
    double before = 3 * winding(origin);
    for (int i = 1; i * step < 2; i++) {
        const Vec3 p = vec3_along(origin, ray, i * step);
        const double now = 3 * winding(p), per_turn = 1 / (2 * PI * (p.x * p.x + p.z * p.z));
        if ((int)now != (int)before && vec3_length(product(p, TO_SPHERE)) < 1)
            return (Sighting){(i - 0.5) * step,
                              {-p.z * per_turn, 0.7 / 0.8 / 2, p.x * per_turn},
                              0.75,
                              COLORS[lround(now) % 3]};
        before = now;
    }
    return NOTHING;
}

void check_vanes_shape(Isa isa) {
    check_shape(&(Sightings){0}, clear_glass_with(SPINDLE("vanes") "vanes.count=3", isa),
                plain_vanes, 1e-3, isa);
}

/* A picture 1.2 wide and 0.6 high, whose red rises to the right and whose green rises downwards. */
static Sighting plain_inlay(Vec3 origin, Vec3 ray) {
    const double distance = -origin.z / ray.z;
    const Vec3 point = vec3_along(origin, ray, distance);
    if (distance < 0 || fabs(point.x) > 0.6 || fabs(point.y) > 0.3) return NOTHING;
    return (Sighting){distance, {0, 0, 1}, 1, {0.5 + point.x / 1.2, 0.5 - point.y / 0.6, 0}};
}

void check_inlay_shape(Isa isa) {
    const Picture picture = picture_create(256, 128, 3);
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            pixel(picture, x, y)[0] = reference_srgb((x + 0.5) / picture.width);
            pixel(picture, x, y)[1] = reference_srgb((y + 0.5) / picture.height);
        }
    }
    save_png("inlay.png", picture, 8);
    check_shape(&(Sightings){0}, clear_glass_with("inlay.image=inlay.png inlay.size=1.2", isa),
                plain_inlay, 5e-3, isa);
}

static Sighting sighting_of(Ball ball, Vec3 origin, Vec3 ray) {
    const double distance = distance_to_ball(origin, ray, ball);
    return (Sighting){.distance = distance,
                      .normal = vec3_subtract(vec3_along(origin, ray, distance), ball.centre)};
}

static Sighting nearer(Sighting a, Sighting b) { return a.distance < b.distance ? a : b; }

static const Ball BUBBLES[] = {{{0.3, 0.1, 0}, 0.35}, {{-0.4, -0.2, 0.1}, 0.25}};

static Sighting plain_bubbles(Vec3 origin, Vec3 ray) {
    return nearer(sighting_of(BUBBLES[0], origin, ray), sighting_of(BUBBLES[1], origin, ray));
}

void check_bubbles_shape(Isa isa) {
    Sightings seen;
    const Rays rays = check_shape(
        &seen, clear_glass_with("bubbles.at=[[0.3,0.1,0,0.35],[-0.4,-0.2,0.1,0.25]]", isa),
        plain_bubbles, 1e-5, isa);
    for (int i = 0; i < SAMPLES; i++) {
        const Ball origin = {span_at(&rays.origin, i), 0};
        const bool is_in_bubble =
            gap_between(origin, BUBBLES[0]) < 0 || gap_between(origin, BUBBLES[1]) < 0;
        EXPECT(seen.eta[i], is_in_bubble ? 1 / 1.5 : 1.5, 1e-7);
    }
}

static Sighting plain_liquid(Vec3 origin, Vec3 ray) {
    const double distance = -origin.y / ray.y;
    return distance > 0 ? (Sighting){.distance = distance, .normal = {0, 1, 0}} : NOTHING;
}

void check_liquid_shape(Isa isa) {
    Sightings seen;
    const Rays rays = check_shape(
        &seen, clear_glass_with("liquid.level=0.5 liquid.waves=0 liquid.color=1,0.25,0.5", isa),
        plain_liquid, 1e-5, isa);
    for (int i = 0; i < SAMPLES; i++)
        EXPECT3(span_at(&seen.log2_transmittance, i),
                vec3_scale((Vec3){0, -1, -0.5}, rays.origin.y[i] < 0), 1e-7);
}

/* The tree of the flakes under test, which is read only for where the seed put them. */
static const BvhNode *flake_nodes;

/* Matt flakes are balls, which a ray that starts inside one does not see. They are shaded as
 * flatter than a ball is: by the way to where the ray passes the centre, and one radius back. */
static Sighting nearest_crumb(const BvhNode *node, Vec3 origin, Vec3 ray) {
    Sighting nearest = NOTHING;
    for (int i = 0; i < node->children; i++)
        nearest = nearer(nearest, nearest_crumb(&flake_nodes[node->first_child + i], origin, ray));
    const Ball ball = {{node->centre.x, node->centre.y, node->centre.z}, node->radius};
    const Vec3 outwards = vec3_subtract(origin, ball.centre);
    if (node->children > 0 || vec3_length(outwards) < ball.radius) return nearest;
    return (Sighting){distance_to_ball(origin, ray, ball),
                      vec3_along(outwards, ray, -vec3_dot(outwards, ray) - ball.radius),
                      1,
                      {1, 0.5, 0.25}};
}

static Sighting plain_flakes(Vec3 origin, Vec3 ray) {
    return nearest_crumb(flake_nodes, origin, ray);
}

void check_flakes_shape(Isa isa) {
    const char *settings =
        "flakes.finish=matt flakes.count=150 flakes.size=0.07 flakes.color=1,0.5,0.25";
    const World *world = clear_glass_with(settings, isa);
    marbler_scene *scene = scene_with(settings);
    flake_nodes =
        acquire_flake_field(world->leases, &(InteriorSpec){.params = &scene->marble})->bvh.nodes;
    marbler_scene_destroy(scene);
    check_shape(&(Sightings){0}, world, plain_flakes, 2e-5, isa);
}

/* ---- Media ---- */

/* Samples a marble's one medium, and returns where. */
static Span3 sample_medium(Coefficients *found, const World *world, Isa isa) {
    const Interior *interior = &world->marbles->interior;
    ck_assert_int_eq(interior->medium_count, 1);
    Span3 points;
    random_span(&points, -0.57, 0.57);
    RUN_KERNEL(isa, probe_medium, found, interior->media[0], &points, SAMPLES);
    return points;
}

void check_liquid_medium(Isa isa) {
    Coefficients found;
    sample_medium(&found, clear_glass_with("liquid.color=1,0.25,0.5 liquid.glow=3", isa), isa);
    for (int i = 0; i < SAMPLES; i++) {
        EXPECT(found.extinction[i], 0, 0);
        EXPECT3(span_at(&found.emission, i), ((Vec3){3, 0.75, 1.5}), 0);
    }
}

void check_cloud_medium(Isa isa) {
    const Model model = with_maps((Model){.width = 64,
                                          .height = 64,
                                          .camera = {0, 0, 3},
                                          .fov = 45,
                                          .steps = 75,
                                          .depth = 0.6,
                                          .smoothing = 0.4,
                                          .displacement = 0.1,
                                          .scroll = 0.3});
    const char *settings =
        settings_of(&model, "volume.density=2 volume.color_a=0.1,0.5,0.2 volume.color_b=3,0,1");
    Coefficients found;
    const Span3 points = sample_medium(&found, clear_glass_with(settings, isa), isa);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 point = span_at(&points, i);
        const double cutoff = 1 - (1 - vec3_length(point)) / model.depth,
                     extinction = 2 * reference_fill(&model, vector_of(point), cutoff);
        EXPECT(found.extinction[i], extinction, 5e-4);
        EXPECT3(span_at(&found.emission, i),
                vec3_scale(blend((Vec3){0.1, 0.5, 0.2}, (Vec3){3, 0, 1}, clamp(cutoff, 0, 1)),
                           extinction),
                1e-3);
    }
}

/* Trilinear reads and the mean along a line are both exact for a density that is linear. */
static double smoke_density(Vec3 p) { return 0.7 + 0.1 * p.x - 0.2 * p.y + 0.3 * p.z; }

static const World *smoky_world(Isa isa) {
    enum { SIDE = 32, HEADER = 118 };
    FILE *file = fopen("smoke.npy", "wb");
    fprintf(file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER, 0, HEADER - 1,
            "{'descr': '<f8', 'fortran_order': False, 'shape': (32, 32, 32), }");
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const double density = smoke_density((Vec3){voxel_centre(i / SIDE / SIDE, SIDE),
                                                    voxel_centre(i / SIDE % SIDE, SIDE),
                                                    voxel_centre(i % SIDE, SIDE)});
        fwrite(&density, sizeof density, 1, file);
    }
    ck_assert_int_eq(fclose(file), 0);
    return clear_glass_with(
        "smoke.grid=smoke.npy smoke.density=2 smoke.color=1,0.25,0.5 smoke.glow=3", isa);
}

void check_smoke_medium(Isa isa) {
    Coefficients found;
    const Span3 points = sample_medium(&found, smoky_world(isa), isa);
    for (int i = 0; i < SAMPLES; i++) {
        const double extinction = 2 * smoke_density(span_at(&points, i));
        EXPECT(found.extinction[i], extinction, 5e-5);
        EXPECT3(span_at(&found.scattering, i), vec3_scale((Vec3){1, 0.25, 0.5}, extinction), 5e-5);
        EXPECT3(span_at(&found.emission, i), vec3_scale((Vec3){1, 0.25, 0.5}, 3 * extinction),
                15e-5);
    }
}

/* The density is linear, so a cell's mean is that of its centre. */
void check_find_smoke_extinction(Isa isa) {
    enum { SIDE = 32, LAYER = 19 };
    float extinction[SIDE * SIDE];
    const SweepSetup setup = {smoky_world(isa)->marbles->interior.scatterer,
                              .to_marble = NO_ROTATION, .ceiling = 0.25F, .side = SIDE};
    RUN_KERNEL(isa, find_smoke_extinction, extinction, &setup, LAYER);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const Vec3 point = {voxel_centre(i % SIDE, SIDE), voxel_centre(i / SIDE, SIDE),
                            voxel_centre(LAYER, SIDE)};
        if (vec3_length(point) > 0.7 && vec3_length(point) < 1.05) continue;
        const bool is_inside = vec3_length(point) < 1 && point.y < setup.ceiling;
        EXPECT(extinction[i], is_inside ? 2 * smoke_density(point) : 0, 1e-3);
    }
}

/* One slanting light, dimmed by Beer and Lambert's law. The sweep blurs the ball's edge a little.
 */
void check_sweep_smoke(Isa isa) {
    enum { SIDE = 32, CELLS = SIDE * SIDE * SIDE };
    static float planes[SWEPT_PLANES][CELLS];
    memset(planes, 0, sizeof planes);
    const Vec3 towards = vec3_normalize((Vec3){0.3, -0.2, 1});
    const SweepSetup setup = {smoky_world(isa)->marbles->interior.scatterer,
                              {{towards, 0.5F, {{1, 2, 3}}}},
                              NO_ROTATION,
                              .ceiling = 2,
                              .side = SIDE};
    for (ptrdiff_t layer = 0; layer < SIDE; layer++)
        RUN_KERNEL(isa, find_smoke_extinction, planes[SWEPT_EXTINCTION] + layer * SIDE * SIDE,
                   &setup, (int)layer);
    RUN_KERNEL(isa, sweep_smoke, *planes, &setup, 2);
    for (int i = 0; i < CELLS; i++) {
        const Vec3 point = {voxel_centre(i % SIDE, SIDE), voxel_centre(i / SIDE % SIDE, SIDE),
                            voxel_centre(i / SIDE / SIDE, SIDE)};
        if (vec3_length(point) > 0.7) continue;
        const double length = distance_to_ball(point, towards, UNIT_BALL),
                     transmittance =
                         exp(-2 * length * smoke_density(vec3_along(point, towards, length / 2)));
        for (int c = 0; c < 3; c++)
            EXPECT(planes[SWEPT_LIGHT + c][i] / (c + 1.0), transmittance, 1e-2);
        EXPECT(planes[SWEPT_OPEN][i], 0.5 * transmittance, 5e-3);
    }
}

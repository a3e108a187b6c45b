/* Checks of the kernels that light the floor and the marbles' surfaces. They use closed forms for a
 * round lamp, and these checks sum over many rays to it. */
#include "inputs.h"

#include "light/flat_radiance.h"
#include "render/transport/bake/floor_patch.h"
#include "render/transport/bake/photons.h"
#include "render/transport/bake/surface_light.h"
#include "render/transport/floor.h"
#include "support/harness.h"

enum { LAMP_RAYS = 2000, MARBLES = 3 };

static const Ball BALLS[MARBLES] = {{{0, 0, 0}, 1}, {{1.9, 0.9, 0.4}, 0.6}, {{-2, -0.5, 1.2}, 0.5}};
static const Vec3 UP = {0, 1, 0};

/* Vogel's spiral, even over the lamp's projected disc. */
static Vec3 ray_to(const Lamp *lamp, int k) {
    const double sine = sin(lamp->radius) * sqrt((k + 0.5) / LAMP_RAYS),
                 angle = k * PI * (3 - sqrt(5));
    return rotate(rotation_towards(lamp->direction),
                  (Vec3){sine * cos(angle), sine * sin(angle), sqrt(1 - sine * sine)});
}

/* What a ray to a lamp gives a surface, as a share of the lamp's colour. */
static double lambert_share(const Lamp *lamp, Vec3 ray, Vec3 normal) {
    return fmax(vec3_dot(ray, normal), 0) / vec3_dot(ray, lamp->direction) / LAMP_RAYS;
}

static bool is_blocked(Vec3 origin, Vec3 ray, int own) {
    for (int k = 0; k < MARBLES; k++)
        if (k != own && isfinite(distance_to_ball(origin, ray, BALLS[k]))) return true;
    return false;
}

static Lamp lamp_towards(Vec3 direction, double radius) {
    return (Lamp){vec3_normalize(direction), radius, {{0.9F, 0.6F, 0.3F}}};
}

void check_add_lamp_light(Isa isa) {
    const Lamp lamp = lamp_towards(random_direction(), 0.3);
    const MarbleHits hits = random_hits();
    Span3 irradiance, shares;
    random_span(&irradiance, 1, 1);
    random_span(&shares, 0, 1);
    RUN_KERNEL(isa, add_lamp_light, &irradiance, &hits.point, &shares, SAMPLES, &lamp);
    for (int i = 0; i < SAMPLES; i++) {
        double sum = 0;
        for (int k = 0; k < LAMP_RAYS; k++)
            sum += lambert_share(&lamp, ray_to(&lamp, k), span_at(&hits.point, i));
        EXPECT3(span_at(&irradiance, i),
                vec3_along(grey(1), product(vec3_of_color(lamp.color), span_at(&shares, i)), sum),
                3e-3);
    }
}

/* ---- Three marbles over a floor, with light that is laid out by hand ---- */

#define FLOOR_RADIUS 8
#define PATCH_OFFSET 0.4F

typedef struct {
    Marble marbles[MARBLES];
    FloorPatch patches[MARBLES];
    World world;
    BakedLight light;
    TraceContext trace;
} Table;

/* What each patch holds at a place in its map. */
static Vec3 patch_value(int marble, double u, double v) {
    return (Vec3){0.5 + 0.4 * u, 0.5 - 0.3 * v, 0.2 + 0.3 * marble};
}

/* So wide that no patch fades out where it is checked. */
static Ball patch_disc(const void *marbles, int index) {
    const Vec3 centre = ball_of(marbles, index).centre;
    return (Ball){{centre.x, FLOOR_HEIGHT, centre.z}, 1000};
}

static FloorPatch patch_of(int marble, Isa isa) {
    enum { SIDE = 64 };
    const Picture picture = picture_create(SIDE, SIDE, 3);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const Vec3 value =
            patch_value(marble, voxel_centre(i % SIDE, SIDE), voxel_centre(i / SIDE, SIDE));
        memcpy(pixel(picture, i % SIDE, i / SIDE), &value, sizeof value);
    }
    Image image = image_of(picture);
    FloorPatch patch = {.offset = {{PATCH_OFFSET, PATCH_OFFSET, PATCH_OFFSET}}};
    ASSERT_OK(flat_radiance_create(&patch.map, &image, isa, &last_error));
    image_free(&image);
    return patch;
}

/* It has no lamps. */
static void table_create(Table *table, Isa isa) {
    const Color rest = {{0.8F, 0.7F, 0.6F}};
    *table = (Table){
        .world = {MARBLES, table->marbles,
                  .floor = {.is_on = true,
                            .radius = FLOOR_RADIUS,
                            .material = {.albedo = {{0.9F, 0.5F, 0.2F}}, .reflection = 0.15F},
                            .shadow_gain = 1}},
        .light.floor = {.rest = rest, .unshadowed = rest, .patches = table->patches},
        .trace = {
            .world = &table->world, .light = &table->light, .quality = quality_of(QUALITY_EXACT)}};
    for (int k = 0; k < MARBLES; k++) {
        table->marbles[k].ball = BALLS[k];
        table->patches[k] = patch_of(k, isa);
    }
    ASSERT_OK(bvh_create(&table->world.bvh, ball_of, table->marbles, MARBLES, &last_error));
    ASSERT_OK(
        bvh_create(&table->light.floor.bvh, patch_disc, table->marbles, MARBLES, &last_error));
}

static void table_free(Table *table) {
    for (int k = 0; k < MARBLES; k++) map_free(&table->patches[k].map);
    bvh_free(&table->world.bvh);
    bvh_free(&table->light.floor.bvh);
}

/* The second marble eclipses the lamp for part of the first. */
void check_find_surface_shadows(Isa isa) {
    Table table;
    table_create(&table, isa);
    const Lamp lamp = lamp_towards(BALLS[1].centre, 0.25);
    Span3 normals;
    for (int i = 0; i < SPAN; i++)
        span_set(&normals, i, vec3_normalize(vec3_add(lamp.direction, random_direction())));
    float visibility[SPAN];
    RUN_KERNEL(isa, find_surface_shadows, visibility, &normals, SAMPLES, 0, &table.world, &lamp, 0);
    for (int i = 0; i < SAMPLES; i++) {
        double seen = 0;
        for (int k = 0; k < LAMP_RAYS; k++)
            seen += !is_blocked(span_at(&normals, i), ray_to(&lamp, k), 0);
        EXPECT(visibility[i], seen / LAMP_RAYS, 0.02);
    }
    table_free(&table);
}

/* E of floor_light.h. */
static Vec3 plain_floor_light(const FloorLight *light, const Lamp *lamps, int count, Vec3 point) {
    Vec3 sum = vec3_of_color(light->rest);
    for (int i = 0; i < count; i++) {
        const Lamp *lamp = &lamps[i];
        for (int k = 0; k < LAMP_RAYS; k++) {
            const Vec3 ray = ray_to(lamp, k);
            if (!is_blocked(point, ray, NO_MARBLE))
                sum = vec3_along(sum, vec3_of_color(lamp->color), lambert_share(lamp, ray, UP));
        }
    }
    for (int k = 0; k < MARBLES; k++) {
        const Vec3 offset = vec3_subtract(point, BALLS[k].centre), d = vec3_normalize(offset);
        sum = vec3_along(
            sum,
            vec3_subtract(patch_value(k, d.x / (1 - d.y), d.z / (1 - d.y)), grey(PATCH_OFFSET)),
            -d.y * square(BALLS[k].radius / vec3_length(offset)));
    }
    return sum;
}

/* The row is longer than a span. It is summed with no lamp, and then with one and with two. */
void check_sum_floor_row(Isa isa) {
    enum { TEXELS = SPAN + SAMPLES };
    const float first = -4, z = -0.6F, texel = 8.0F / TEXELS;
    Table table;
    table_create(&table, isa);
    FloorLight *light = &table.light.floor;
    const Lamp lamps[] = {lamp_towards((Vec3){-0.3, 1, 0.4}, 0.15),
                          lamp_towards((Vec3){1, 0.8, -0.3}, 0.2)};
    for (int i = 0; i < 2; i++) light->lamps[i] = lamp_for_floor(&lamps[i]);
    for (light->lamp_count = 0; light->lamp_count <= 2; light->lamp_count++) {
        float rgb[TEXELS][3];
        RUN_KERNEL(isa, sum_floor_row, *rgb, first, z, texel, TEXELS, &table.world,
                   &table.light.floor);
        for (int i = 0; i < TEXELS; i++)
            EXPECT3(((Vec3){rgb[i][0], rgb[i][1], rgb[i][2]}),
                    plain_floor_light(light, lamps, light->lamp_count,
                                      (Vec3){first + (double)i * texel, FLOOR_HEIGHT, z}),
                    light->lamp_count > 0 ? 0.02 : 2e-3);
    }
    table_free(&table);
}

/* So many rays go up, which fills whole vectors on any instruction set. The others come down. */
enum { RISING = 2 * MAX_LANES };

static Rays rays_over_floor(void) {
    Rays rays = random_rays();
    for (int i = 0; i < SPAN; i++) {
        const Vec3 aside = random_direction();
        span_set(&rays.direction, i,
                 vec3_normalize((Vec3){aside.x, i < RISING ? 0.3 : -0.3, aside.z}));
    }
    return rays;
}

static Vec3 floor_point(const Rays *rays, int i) {
    return vec3_along(span_at(&rays->origin, i), span_at(&rays->direction, i),
                      (FLOOR_HEIGHT - rays->origin.y[i]) / rays->direction.y[i]);
}

static double floor_opacity(const Rays *rays, int i) {
    const Vec3 point = floor_point(rays, i);
    return i < RISING
               ? 0
               : square(smoothstep(0, 1, 1.3 * (1 - hypot(point.x, point.z) / FLOOR_RADIUS)));
}

/* Each channel is mixed with a thousandth of the brightest. */
static Vec3 over_open_floor(Vec3 light, const FloorLight *floor) {
    const Vec3 rest = vec3_of_color(floor->unshadowed),
               lit = vec3_add(light, grey(peak(light) / 1000)),
               open = vec3_add(rest, grey(peak(rest) / 1000));
    return (Vec3){lit.x / open.x, lit.y / open.y, lit.z / open.z};
}

void check_find_floor_shadows(Isa isa) {
    Table table;
    table_create(&table, isa);
    const FloorLight *floor = &table.light.floor;
    const Rays rays = rays_over_floor();
    Span3 shadows;
    RUN_KERNEL(isa, find_floor_shadows, &shadows, &rays, &table.trace);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 light = plain_floor_light(floor, NULL, 0, floor_point(&rays, i));
        EXPECT3(span_at(&shadows, i),
                blend(grey(1), over_open_floor(light, floor), floor_opacity(&rays, i)), 2e-3);
    }
    table_free(&table);
}

/* The share of its light that a catcher shows, where that is `ratio` times an open floor's. */
static double caught(double ratio) { return ratio > 1 ? square(1 - 1 / ratio) : 0; }

static void check_shading_of(const Table *table, Isa isa) {
    const FloorMaterial *material = &table->world.floor.material;
    const FloorLight *floor = &table->light.floor;
    const Rays before = rays_over_floor();
    Rays rays = before;
    Span3 light;
    random_span(&light, 1, 1);
    FloorBounce bounce;
    RUN_KERNEL(isa, shade_floor, &light, &rays, &bounce, &table->trace);
    EXPECT(bounce.starts[0], RISING, 0);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 point = floor_point(&before, i), ray = span_at(&before.direction, i),
                   throughput = span_at(&before.throughput, i),
                   irradiance = plain_floor_light(floor, NULL, 0, point),
                   ratio = over_open_floor(irradiance, floor);
        const double opacity = floor_opacity(&before, i);
        Vec3 radiance = product(irradiance, vec3_of_color(material->albedo)), passed = grey(0);
        if (material->is_catcher) {
            radiance = product(radiance, (Vec3){caught(ratio.x), caught(ratio.y), caught(ratio.z)});
            passed = (Vec3){fmin(ratio.x, 1), fmin(ratio.y, 1), fmin(ratio.z, 1)};
        }
        EXPECT3(span_at(&light, i), vec3_along(grey(1), product(throughput, radiance), opacity),
                2e-3);
        EXPECT3(span_at(&rays.throughput, i), product(throughput, blend(grey(1), passed, opacity)),
                2e-3);
        if (i < RISING) continue;
        const int k = i - RISING;
        const double reflectance = material->reflection * (1 + 4 * pow(1 + ray.y, 5));
        EXPECT3(span_at(&bounce.rays.origin, k), point, 1e-4);
        EXPECT3(span_at(&bounce.rays.direction, k), ((Vec3){ray.x, -ray.y, ray.z}), 0);
        EXPECT3(span_at(&bounce.rays.throughput, k), vec3_scale(throughput, reflectance * opacity),
                1e-4);
        EXPECT3(span_at(&bounce.radiance, k), radiance, 2e-3);
        EXPECT3(span_at(&bounce.transmittance, k), passed, 2e-3);
    }
}

/* Mirror rays that pass wide of the marbles are dropped, and none that would hit one. */
static void check_culled_mirror_rays(const Table *table, Isa isa) {
    const Rays before = rays_over_floor();
    Rays rays = before;
    Span3 light = {0};
    FloorBounce bounce;
    RUN_KERNEL(isa, shade_floor, &light, &rays, &bounce, &table->trace);
    int kept = 0, dropped = 0;
    for (int i = RISING; i < SAMPLES; i++) {
        const Vec3 point = floor_point(&before, i), ray = span_at(&before.direction, i);
        bool is_kept = false;
        for (int k = 0; k < bounce.rays.count; k++)
            is_kept |= bounce.rays.throughput.x[k] > 0 &&
                       vec3_length(vec3_subtract(span_at(&bounce.rays.origin, k), point)) < 1e-3;
        if (floor_opacity(&before, i) < 0.5) continue;
        if (is_blocked(point, (Vec3){ray.x, -ray.y, ray.z}, NO_MARBLE)) EXPECT(is_kept, true, 0);
        kept += is_kept, dropped += !is_kept;
    }
    EXPECT(kept > 0 && dropped > 0, true, 0);
}

void check_shade_floor(Isa isa) {
    Table table;
    table_create(&table, isa);
    check_culled_mirror_rays(&table, isa);
    table.world.bvh.nodes->radius = 1e3F; /* which every mirror ray touches */
    check_shading_of(&table, isa);
    table.world.floor.material.is_catcher = true;
    check_shading_of(&table, isa);
    table_free(&table);
}

void check_add_mirror_images(Isa isa) {
    FloorBounce bounce = {.rays.count = 3 * MAX_LANES};
    for (int k = 0; k < COUNT(bounce.starts); k++) bounce.starts[k] = RISING + k * MIN_LANES;
    random_span(&bounce.mirror.shown, 0, 0.5);
    random_span(&bounce.radiance, 0, 1);
    random_span(&bounce.transmittance, 0, 1);
    const Rays before = random_rays();
    Rays rays = before;
    Span3 light, mirrored;
    random_span(&light, 1, 1);
    random_span(&mirrored, 0, 1);
    RUN_KERNEL(isa, add_mirror_images, &light, &rays, &bounce, &mirrored);
    for (int i = 0; i < SAMPLES; i++) {
        const int k = i - RISING;
        Vec3 sum = grey(1), throughput = span_at(&before.throughput, i);
        if (k >= 0 && k < bounce.rays.count) {
            const Vec3 shown = span_at(&bounce.mirror.shown, k);
            sum = vec3_subtract(vec3_add(sum, span_at(&mirrored, k)),
                                product(shown, span_at(&bounce.radiance, k)));
            throughput =
                vec3_subtract(throughput, product(shown, span_at(&bounce.transmittance, k)));
        }
        EXPECT3(span_at(&light, i), sum, 5e-7);
        EXPECT3(span_at(&rays.throughput, i), throughput, 5e-7);
    }
}

/* Checks of the kernels that cast rays, and find what they hit and see. */
#include "inputs.h"

#include "render/camera/marble_view.h"
#include "render/frame/integrator.h"
#include "support/harness.h"
#include "support/maps.h"

static View random_view(void) {
    return (View){.size = {160, 90},
                  .focal_length = 70,
                  .centre_x = 83,
                  .centre_y = 41,
                  .position = {1, 2, 3},
                  .axes = random_rotation()};
}

void check_cast_rays(Isa isa) {
    const View view = random_view();
    const Pixels pixels = random_pixels(view.size);
    Span3 directions;
    RUN_KERNEL(isa, cast_rays, &directions, &view, &view.axes, &pixels, (Subpixel){0.25F, -0.125F});
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 on_film = {pixels.x[i] + 0.5 + 0.25 - view.centre_x,
                              view.centre_y - (pixels.y[i] + 0.5) - 0.125, -view.focal_length};
        EXPECT3(span_at(&directions, i), rotate(view.axes, vec3_normalize(on_film)), 5e-7);
    }
}

void check_start_rays(Isa isa) {
    const View view = random_view();
    Rays rays = {.spread = 1};
    RUN_KERNEL(isa, start_rays, &rays, &view, SAMPLES);
    EXPECT(rays.count, SAMPLES, 0);
    EXPECT(rays.spread, 0, 0);
    for (int i = 0; i < SAMPLES; i++) {
        EXPECT3(span_at(&rays.origin, i), view.position, 0);
        EXPECT3(span_at(&rays.throughput, i), grey(1), 0);
        EXPECT(rays.footprint[i], 1 / view.focal_length, 1e-9);
    }
}

/* Half of the rays are well inside the outline. The others are near it, where a pixel's coverage
 * falls off linearly over one pixel. */
void check_intersect_marble(Isa isa) {
    const Vec3 position = {1, 2, 2};
    const MarbleCamera eye = marble_camera_framing(position, 50);
    double radii[SPAN];
    Span3 directions;
    for (int i = 0; i < SPAN; i++) {
        radii[i] = i % 2 ? random_float(49, 51) : random_float(0, 48);
        span_set(&directions, i,
                 vec3_normalize((Vec3){radii[i] * cos(i), radii[i] * sin(i), -eye.focal_length}));
    }
    MarbleHits hits;
    RUN_KERNEL(isa, intersect_marble, &hits, &eye, &directions, (PixelFilter){.width = 1}, SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
        EXPECT(hits.coverage[i], clamp(50.5 - radii[i], 0, 1), 3e-5);
        if (i % 2) continue;
        const Vec3 ray = vec3_normalize(rotate(eye.axes, span_at(&directions, i))),
                   point = vec3_along(position, ray, distance_to_ball(position, ray, UNIT_BALL));
        EXPECT3(span_at(&hits.point, i), point, 3e-6);
        EXPECT3(span_at(&hits.direction, i), ray, 5e-7);
        EXPECT(hits.cos_incidence[i], -vec3_dot(point, ray), 3e-6);
    }
}

/* Thin rays from within a cage of marbles, against a search of every marble. */
static void check_thin_rays(Isa isa) {
    enum { MARBLES = 37 };
    static Marble marbles[MARBLES];
    for (int k = 0; k < MARBLES; k++) {
        const double radius = random_float(0.3, 1), distance = random_float(2.5, 5);
        marbles[k].ball = (Ball){vec3_scale(random_direction(), distance), radius};
    }
    World world = {
        .count = MARBLES, .marbles = marbles, .lowest = -6, .highest = 6, .largest_radius = 1};
    ASSERT_OK(bvh_create(&world.bvh, ball_of, marbles, MARBLES, &last_error));
    const Rays rays = random_rays();
    WorldHits hits;
    RUN_KERNEL(isa, intersect_marbles, &hits, &rays, &world,
               (WorldQuery){.source = NO_MARBLE, .sight_distance = 100});
    for (int i = 0; i < SAMPLES; i++) {
        int nearest = NO_MARBLE;
        double least = INFINITY;
        for (int k = 0; k < MARBLES; k++) {
            const double distance = distance_to_ball(span_at(&rays.origin, i),
                                                     span_at(&rays.direction, i), marbles[k].ball);
            if (distance < least) least = distance, nearest = k;
        }
        EXPECT(hits.ranks->marble[i], nearest, 0);
        if (nearest == NO_MARBLE) continue;
        EXPECT(hits.ranks->distance[i], least, 3e-5);
        EXPECT(hits.ranks->coverage[i], 1, 0);
    }
    bvh_free(&world.bvh);
}

/* Rays along x graze a row of balls, each of which covers half of them. The row is not in the
 * order of its indices, and is longer than the most hits that are kept. */
static void check_grazing_rays(Isa isa) {
    enum { MARBLES = MOST_GRAZES + 3, SHUFFLE = 4 };
    static Marble marbles[MARBLES];
    for (int place = 0; place < MARBLES; place++)
        marbles[place * SHUFFLE % MARBLES].ball = (Ball){{3 * (place + 1), 1, 0}, 1};
    World world = {.count = MARBLES, .marbles = marbles, .highest = 2, .largest_radius = 1};
    ASSERT_OK(bvh_create(&world.bvh, ball_of, marbles, MARBLES, &last_error));
    Rays rays = {.count = SAMPLES};
    float widths[SPAN];
    for (int i = 0; i < SPAN; i++) {
        span_set(&rays.direction, i, (Vec3){1, 0, 0});
        /* Enough to be left above the threshold by 0, 1, 2... hits. */
        span_set(&rays.throughput, i, grey(0.0015 * (1 << i % MARBLES)));
        widths[i] = 0.25F;
    }
    WorldHits hits;
    RUN_KERNEL(isa, intersect_marbles, &hits, &rays, &world,
               (WorldQuery){NO_MARBLE, .stop_below = 0.001F, .sight_distance = 1e6F, widths});
    EXPECT(hits.count, MOST_GRAZES, 0);
    for (int i = 0; i < SAMPLES; i++) {
        for (int rank = 0; rank < MOST_GRAZES; rank++) {
            const bool is_reached = rank <= i % MARBLES;
            EXPECT(hits.ranks[rank].marble[i], is_reached ? rank * SHUFFLE % MARBLES : NO_MARBLE,
                   0);
            if (!is_reached) continue;
            EXPECT(hits.ranks[rank].distance[i], 3 * (rank + 1), 1e-5);
            EXPECT(hits.ranks[rank].coverage[i], 0.5, 1e-6);
        }
    }
    bvh_free(&world.bvh);
}

void check_intersect_marbles(Isa isa) {
    check_thin_rays(isa);
    check_grazing_rays(isa);
}

void check_find_marble_hits(Isa isa) {
    const Ball ball = {{3, -1, 2}, 0.7};
    Rays rays = random_rays();
    for (int i = 0; i < SPAN; i++) {
        const Vec3 target = vec3_along(ball.centre, random_direction(), 0.65);
        span_set(&rays.direction, i,
                 vec3_normalize(vec3_subtract(target, span_at(&rays.origin, i))));
    }
    MarbleHits hits;
    RUN_KERNEL(isa, find_marble_hits, &hits, &rays, rays.footprint, &ball);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 origin = span_at(&rays.origin, i),
                   ray = vec3_normalize(span_at(&rays.direction, i)),
                   point = vec3_along(origin, ray, distance_to_ball(origin, ray, ball)),
                   normal = vec3_normalize(vec3_subtract(point, ball.centre));
        EXPECT3(span_at(&hits.point, i), normal, 5e-6);
        EXPECT(hits.cos_incidence[i], -vec3_dot(normal, ray), 5e-6);
        EXPECT(hits.spacing[i], rays.footprint[i] / ball.radius, 1e-11);
        EXPECT(hits.throughput[i], peak(span_at(&rays.throughput, i)), 0);
    }
}

void check_move_rays_to_world(Isa isa) {
    const Ball ball = {{3, -1, 2}, 0.7};
    const Rays before = random_rays();
    Rays rays = before;
    RUN_KERNEL(isa, move_rays_to_world, &rays, &ball);
    for (int i = 0; i < SAMPLES; i++)
        EXPECT3(span_at(&rays.origin, i),
                vec3_along(ball.centre, span_at(&before.origin, i), ball.radius), 5e-7);
}

void check_find_floor(Isa isa) {
    const Rays rays = random_rays();
    float distances[SPAN], opacities[SPAN];
    RUN_KERNEL(isa, find_floor, distances, opacities, &rays, &(Floor){.is_on = true, .radius = 5},
               &(FloorQuality){.skip_below = 0.01F, .blur_below = 0.01F});
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 origin = span_at(&rays.origin, i), ray = span_at(&rays.direction, i);
        const double distance = (-1 - origin.y) / ray.y;
        const Vec3 point = vec3_along(origin, ray, distance);
        EXPECT(opacities[i],
               ray.y < 0 ? square(smoothstep(0, 1, 1.3 * (1 - hypot(point.x, point.z) / 5))) : 0,
               5e-5);
        if (ray.y < 0) EXPECT(distances[i], distance, 3e-5 * distance);
    }
}

static const Backdrop GRADIENT = {.centre = {{0.9F, 0.5F, 0.3F}}, .edge = {{0.1F, 0.2F, 0.4F}}};

/* The gradient at a point that is (x, y) pixels from the camera's axis. */
static Vec3 gradient_at(const View *view, double x, double y) {
    const double out =
        fmin(square(2 * hypot(x, y) / hypot(view->size.width, view->size.height)), 1);
    const Vec3 root = blend(vec3_of_color(GRADIENT.edge), vec3_of_color(GRADIENT.centre),
                            square(1 - out) / (1 + out));
    return product(root, root);
}

void check_fill_with_gradient(Isa isa) {
    const View view = random_view();
    const Pixels pixels = random_pixels(view.size);
    Channels sums;
    random_span(&sums.backdrop, 1, 1);
    random_floats(sums.open, SPAN, 0, 1);
    RUN_KERNEL(isa, fill_with_gradient, &sums, &GRADIENT, &view, &pixels);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 color = gradient_at(&view, pixels.x[i] + 0.5 - view.centre_x,
                                       pixels.y[i] + 0.5 - view.centre_y);
        EXPECT3(span_at(&sums.backdrop, i), vec3_along(grey(1), color, sums.open[i]), 1e-6);
    }
}

void check_add_backdrop(Isa isa) {
    const View view = random_view();
    const Rays rays = random_rays();
    Span3 sums;
    random_span(&sums, 1, 1);
    RUN_KERNEL(isa, add_backdrop, &sums, &GRADIENT, &view, &rays);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 ray = rotate(rotation_inverse(view.axes), span_at(&rays.direction, i));
        const double to_film = view.focal_length / fmax(-ray.z, 1e-9);
        const Vec3 color = gradient_at(&view, ray.x * to_film, ray.y * to_film);
        EXPECT3(span_at(&sums, i), vec3_add(grey(1), product(color, span_at(&rays.throughput, i))),
                1e-6);
    }
}

void check_add_environment(Isa isa) {
    const Picture environment = grainy_map(32, 16, 3);
    Map map = radiance_map_of(environment, isa);
    Rays rays = random_rays();
    rays.environment = &map;
    Span3 light;
    random_span(&light, 1, 1);
    RUN_KERNEL(isa, add_environment, &light, &rays);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 seen = color_along(environment, span_at(&rays.direction, i));
        EXPECT3(span_at(&light, i), vec3_add(grey(1), product(seen, span_at(&rays.throughput, i))),
                2e-3);
    }
    map_free(&map);
}

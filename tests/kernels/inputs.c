#include "inputs.h"

#include "light/radiance_map.h"
#include "support/harness.h"

float random_float(double low, double high) { return (float)random_between(low, high); }

void random_floats(float *values, int count, double low, double high) {
    for (int i = 0; i < count; i++) values[i] = random_float(low, high);
}

void random_span(Span3 *span, double low, double high) {
    random_floats(span->x, SPAN, low, high);
    random_floats(span->y, SPAN, low, high);
    random_floats(span->z, SPAN, low, high);
}

Vec3 random_direction(void) {
    const double y = random_between(-1, 1), angle = random_between(0, 2 * PI),
                 out = sqrt(1 - y * y);
    return (Vec3){out * cos(angle), y, out * sin(angle)};
}

Rotation random_rotation(void) {
    const Rotation roll = rotation_about_z(random_between(0, 2 * PI));
    return rotation_after(rotation_towards(random_direction()), roll);
}

Pixels random_pixels(Size size) {
    Pixels pixels = {.count = SAMPLES};
    for (int i = 0; i < SPAN; i++) {
        pixels.x[i] = floorf(random_float(0, size.width));
        pixels.y[i] = floorf(random_float(0, size.height));
    }
    return pixels;
}

Rays random_rays(void) {
    Rays rays = {.source_radius = 1, .count = SAMPLES};
    random_span(&rays.origin, -0.57, 0.57);
    random_span(&rays.throughput, 0.5, 1);
    random_floats(rays.footprint, SPAN, 1e-5, 2e-5);
    for (int i = 0; i < SPAN; i++) span_set(&rays.direction, i, random_direction());
    return rays;
}

MarbleHits random_hits(void) {
    MarbleHits hits = {.count = SAMPLES};
    for (int i = 0; i < SPAN; i++) {
        const Rotation axes = random_rotation();
        const double cosine = random_between(0.15, 1), sine = sqrt(1 - cosine * cosine);
        span_set(&hits.point, i, axes.z);
        span_set(&hits.direction, i, rotate(axes, (Vec3){sine, 0, -cosine}));
        hits.cos_incidence[i] = (float)cosine, hits.sin_incidence[i] = (float)sine;
        hits.spacing[i] = hits.angle[i] = 1e-5F;
        hits.throughput[i] = random_float(0.5, 1);
    }
    return hits;
}

Image image_of(Picture picture) {
    Image image = {.width = picture.width, .height = picture.height, .channels = picture.channels};
    ASSERT_OK(image_make_floats(&image, &last_error));
    for (size_t i = 0; i < value_count(picture); i++) image.floats[i] = (float)picture.values[i];
    return image;
}

Map radiance_map_of(Picture picture, Isa isa) {
    Image image = image_of(picture);
    Map map = {0};
    ASSERT_OK(radiance_map_create(&map, &image, POLES_CLAMP, isa, &last_error));
    image_free(&image);
    return map;
}

const World *world_with(const char *settings, Isa isa) {
    static Cache cache = {.lock = PTHREAD_MUTEX_INITIALIZER};
    static marbler_scene *scene;
    static LoadedScene loaded;
    static World world;
    if (scene) {
        world_free(&world);
        loaded_scene_free(&loaded);
        marbler_scene_destroy(scene);
    }
    cache.context.isa = isa;
    scene = scene_with(format("film.pass=volume %s", settings));
    ASSERT_OK(loaded_scene_create(&loaded, scene, &cache, &last_error));
    const WorldSpec spec = {.loaded = &loaded, .eye = {0, 0, 3}, .footprint = 1e-3};
    ASSERT_OK(world_create(&world, &spec, &last_error));
    return &world;
}

Vec3 color_along(Picture map, Vec3 direction) {
    const Vector d = vector_of(direction);
    return (Vec3){reference_along(map, d, 0), reference_along(map, d, 1),
                  reference_along(map, d, 2)};
}

PlainSplit plain_split(Vec3 ray, Vec3 normal, double index_ratio) {
    Vector reflected, refracted;
    const double reflectance =
        reference_split(vector_of(ray), vector_of(normal), index_ratio, &reflected, &refracted);
    return (PlainSplit){vec3_of_vector(reflected), vec3_of_vector(refracted), reflectance};
}

double distance_to_ball(Vec3 origin, Vec3 direction, Ball ball) {
    const Vec3 to_centre = vec3_subtract(ball.centre, origin);
    const double along = vec3_dot(to_centre, direction) / vec3_length(direction),
                 discriminant =
                     square(along) - vec3_dot(to_centre, to_centre) + square(ball.radius);
    if (discriminant < 0) return INFINITY;
    const double near = along - sqrt(discriminant), far = along + sqrt(discriminant);
    return near > 0 ? near : far > 0 ? far : INFINITY;
}

Ball ball_of(const void *marbles, int index) { return ((const Marble *)marbles)[index].ball; }

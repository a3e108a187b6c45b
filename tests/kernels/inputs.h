/* Seeded inputs for the kernel checks, and the scalar arithmetic that several of them share. */
#pragma once

#include "checks.h"
#include "render/world/world.h"
#include "support/reference.h"

/* Each fills all of its array, since kernels read whole vectors. */
float random_float(double low, double high);
void random_floats(float *values, int count, double low, double high);
void random_span(Span3 *span, double low, double high);
Vec3 random_direction(void);
Rotation random_rotation(void);

/* These count SAMPLES. The rays start within 1 of the origin, and the hits have no eye. */
Pixels random_pixels(Size size);
Rays random_rays(void);
MarbleHits random_hits(void);

/* A picture as the product holds it. Free the result. */
Image image_of(Picture picture);
Map radiance_map_of(Picture picture, Isa isa);

/* The unlit world of some settings (see picture.h). It lasts until the next call. */
const World *world_with(const char *settings, Isa isa);

static inline Vec3 span_at(const Span3 *span, int i) {
    return (Vec3){span->x[i], span->y[i], span->z[i]};
}

static inline void span_set(Span3 *span, int i, Vec3 a) {
    span->x[i] = (float)a.x, span->y[i] = (float)a.y, span->z[i] = (float)a.z;
}

static inline Vec3 grey(double value) { return (Vec3){value, value, value}; }
static inline Vec3 vec3_of_color(Color color) {
    return (Vec3){color.rgb[0], color.rgb[1], color.rgb[2]};
}
static inline Vec3 product(Vec3 a, Vec3 b) { return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline Vec3 blend(Vec3 a, Vec3 b, double t) {
    return vec3_along(vec3_scale(a, 1 - t), b, t);
}
static inline double peak(Vec3 a) { return fmax(a.x, fmax(a.y, a.z)); }
static inline Vector vector_of(Vec3 a) { return (Vector){a.x, a.y, a.z}; }
static inline Vec3 vec3_of_vector(Vector a) { return (Vec3){a.x, a.y, a.z}; }

/* The colour of a latitude-longitude picture in a direction. */
Vec3 color_along(Picture map, Vec3 direction);

/* What a smooth interface does to a ray. The arguments are reference_split()'s. */
typedef struct {
    Vec3 reflected, refracted;
    double reflectance;
} PlainSplit;

PlainSplit plain_split(Vec3 ray, Vec3 normal, double index_ratio);

/* How far ahead a ray first meets a ball's surface, from outside or inside, or INFINITY. */
double distance_to_ball(Vec3 origin, Vec3 direction, Ball ball);

/* For bvh_create(), over an array of Marble. */
Ball ball_of(const void *marbles, int index);

#define UNIT_BALL ((Ball){{0, 0, 0}, 1})

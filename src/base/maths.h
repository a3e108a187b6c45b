/* Scalar and vector arithmetic for set-up code. Kernels use simd.h. */
#pragma once

#include <math.h>

#define PI 3.14159265358979323846
#define GOLDEN_FRACTION 0.61803398874989484820

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

static inline int min_int(int a, int b) { return a < b ? a : b; }
static inline int max_int(int a, int b) { return a > b ? a : b; }
static inline int clamp_int(int x, int low, int high) { return min_int(max_int(x, low), high); }
static inline int divide_up(int count, int group) { return (count + group - 1) / group; }

/* hypot(), fmin() and fmax() without the library calls, or their care for overflow and NaN. */
static inline double length_of(double x, double y) { return sqrt(x * x + y * y); }
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }

static inline double square(double x) { return x * x; }
static inline double fract(double x) { return x - floor(x); }
static inline double radians(double degrees) { return degrees * (PI / 180); }
static inline double mix(double a, double b, double t) { return a + (b - a) * t; }

static inline double clamp(double x, double low, double high) {
    return x < low ? low : (x > high ? high : x);
}

static inline double smoothstep(double from, double to, double x) {
    const double t = clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

typedef struct {
    double x, y, z;
} Vec3;

static inline Vec3 vec3_add(Vec3 a, Vec3 b) { return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec3 vec3_subtract(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec3 vec3_scale(Vec3 a, double k) { return (Vec3){a.x * k, a.y * k, a.z * k}; }
static inline double vec3_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec3_length(Vec3 a) { return sqrt(vec3_dot(a, a)); }
static inline Vec3 vec3_normalize(Vec3 a) { return vec3_scale(a, 1 / vec3_length(a)); }

static inline Vec3 vec3_along(Vec3 from, Vec3 direction, double distance) {
    return vec3_add(from, vec3_scale(direction, distance));
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* A Vec3 in floats, for what a kernel reads over and over. */
typedef struct {
    float x, y, z;
} Float3;

static inline Vec3 vec3_of(Float3 a) { return (Vec3){a.x, a.y, a.z}; }
static inline Float3 float3_of(Vec3 a) { return (Float3){(float)a.x, (float)a.y, (float)a.z}; }

typedef struct {
    Vec3 centre;
    double radius;
} Ball;

/* The distance between two balls' surfaces. It is negative if they overlap. */
static inline double gap_between(Ball a, Ball b) {
    return vec3_length(vec3_subtract(a.centre, b.centre)) - a.radius - b.radius;
}

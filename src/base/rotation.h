/* Rotations in 3D, as matrices. Angles are in radians. */
#pragma once

#include "base/maths.h"

/* The columns of the matrix: where the rotation takes each axis. */
typedef struct {
    Vec3 x, y, z;
} Rotation;

#define NO_ROTATION ((Rotation){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

static inline Vec3 rotate(Rotation r, Vec3 a) {
    return vec3_along(vec3_along(vec3_scale(r.x, a.x), r.y, a.y), r.z, a.z);
}

/* `inner` first, and then `outer`. */
static inline Rotation rotation_after(Rotation outer, Rotation inner) {
    return (Rotation){rotate(outer, inner.x), rotate(outer, inner.y), rotate(outer, inner.z)};
}

static inline Rotation rotation_inverse(Rotation r) {
    return (Rotation){{r.x.x, r.y.x, r.z.x}, {r.x.y, r.y.y, r.z.y}, {r.x.z, r.y.z, r.z.z}};
}

/* Each is anticlockwise as seen from the axis's tip. */
/* About the angle between two rotations, while that is small. */
static inline double rotation_distance(Rotation a, Rotation b) {
    const Vec3 x = vec3_subtract(a.x, b.x), y = vec3_subtract(a.y, b.y),
               z = vec3_subtract(a.z, b.z);
    return sqrt((vec3_dot(x, x) + vec3_dot(y, y) + vec3_dot(z, z)) / 2);
}

static inline Rotation rotation_about_x(double angle) {
    const double c = cos(angle), s = sin(angle);
    return (Rotation){{1, 0, 0}, {0, c, s}, {0, -s, c}};
}

static inline Rotation rotation_about_y(double angle) {
    const double c = cos(angle), s = sin(angle);
    return (Rotation){{c, 0, -s}, {0, 1, 0}, {s, 0, c}};
}

static inline Rotation rotation_about_z(double angle) {
    const double c = cos(angle), s = sin(angle);
    return (Rotation){{c, s, 0}, {-s, c, 0}, {0, 0, 1}};
}

/* The rotation that takes +Z to `direction`, and keeps +X horizontal. For a direction straight
 * up or down, +X stays as it is. */
static inline Rotation rotation_towards(Vec3 direction) {
    const Vec3 z = vec3_normalize(direction), level = vec3_cross((Vec3){0, 1, 0}, z);
    const Vec3 x = vec3_length(level) > 1e-12 ? vec3_normalize(level) : (Vec3){1, 0, 0};
    return (Rotation){x, vec3_cross(z, x), z};
}

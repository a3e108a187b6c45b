/* Rotations as unit quaternions, which compose without drifting and blend along an arc. */
#pragma once

#include "base/rotation.h"

typedef struct {
    Vec3 v;
    double w;
} Quaternion;

#define NO_TURN ((Quaternion){.w = 1})

static inline double quaternion_dot(Quaternion a, Quaternion b) {
    return vec3_dot(a.v, b.v) + a.w * b.w;
}

static inline Quaternion quaternion_scale(Quaternion q, double k) {
    return (Quaternion){vec3_scale(q.v, k), q.w * k};
}

static inline Quaternion quaternion_normalize(Quaternion q) {
    return quaternion_scale(q, 1 / sqrt(quaternion_dot(q, q)));
}

static inline Quaternion quaternion_inverse(Quaternion q) {
    return (Quaternion){vec3_scale(q.v, -1), q.w};
}

/* `inner` first, and then `outer`. */
static inline Quaternion quaternion_after(Quaternion outer, Quaternion inner) {
    return (Quaternion){
        vec3_along(vec3_along(vec3_cross(outer.v, inner.v), inner.v, outer.w), outer.v, inner.w),
        outer.w * inner.w - vec3_dot(outer.v, inner.v)};
}

/* Anticlockwise as seen from the tip of the axis, which may have any length. */
static inline Quaternion quaternion_about(Vec3 axis, double angle) {
    return (Quaternion){vec3_scale(axis, sin(angle / 2) / (vec3_length(axis) + 1e-300)),
                        cos(angle / 2)};
}

/* A *turn* is a rotation vector: an axis whose length is the angle. Unlike a quaternion, it can
 * count past half a revolution. */
static inline Quaternion quaternion_turned(Quaternion q, Vec3 turn) {
    return quaternion_after(quaternion_about(turn, vec3_length(turn)), q);
}

/* The turn from one rotation to another by the shorter arc. */
static inline Vec3 turn_between(Quaternion from, Quaternion to) {
    const Quaternion way = quaternion_after(to, quaternion_inverse(from));
    const double sine = vec3_length(way.v);
    return vec3_scale(way.v, copysign(2 * atan2(sine, fabs(way.w)), way.w) / (sine + 1e-300));
}

/* Spherical linear interpolation, by the shorter arc. */
static inline Quaternion quaternion_mix(Quaternion from, Quaternion to, double share) {
    return quaternion_turned(from, vec3_scale(turn_between(from, to), share));
}

/* Since q and -q are one rotation, three numbers can stand for it: the x, y and z of whichever has
 * no negative w. */
static inline Vec3 quaternion_pack(Quaternion q) {
    return q.w < 0 ? vec3_subtract((Vec3){0, 0, 0}, q.v) : q.v;
}

static inline Quaternion quaternion_unpack(Vec3 v) {
    return (Quaternion){v, sqrt(greater(1 - vec3_dot(v, v), 0))};
}

static inline Vec3 quaternion_rotate(Quaternion q, Vec3 a) {
    return vec3_along(a, vec3_cross(q.v, vec3_along(vec3_cross(q.v, a), a, q.w)), 2);
}

static inline Rotation rotation_of(Quaternion q) {
    return (Rotation){quaternion_rotate(q, (Vec3){1, 0, 0}), quaternion_rotate(q, (Vec3){0, 1, 0}),
                      quaternion_rotate(q, (Vec3){0, 0, 1})};
}

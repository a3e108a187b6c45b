/* Arithmetic on vectors, for the reference model and the path tracer. */
#pragma once

#include "reference.h"

#include <math.h>

static inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline Vector times(Vector a, double k) { return (Vector){a.x * k, a.y * k, a.z * k}; }
static inline Vector plus(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vector unit(Vector a) { return times(a, 1 / sqrt(dot(a, a))); }
static inline double lerp(double a, double b, double t) { return a * (1 - t) + b * t; }
static inline double saturate(double x) { return fmin(fmax(x, 0), 1); }

static inline Vector cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The coordinates of the spoke march.
 *
 * Every camera ray stays in one plane through the camera's axis. That plane's azimuth is a *spoke*,
 * and where the ray enters within it is a *ring*. A point in the plane has a polar *angle* from the
 * axis and a *pull*, which stands for its radius. docs/how-it-works.md has the whole method. */
#pragma once

#include "render/cloud.h"

/* How finely each coordinate is sampled. Each count is of intervals. */
typedef struct {
    int spokes; /* a multiple of MAX_LANES */
    int rings, angles, slices;
    double core; /* rays inside this ring are marched directly */
} Grid;

/* The part of each coordinate that visible rays use. Rings and angles start at 0. */
typedef struct {
    double radius; /* on the film */
    double ring, angle;
    double least_pull, most_pull;
} Reach;

Reach reach_of(const Cloud *cloud, const Lens *lens);

/* A ring runs from 0 on the axis to 1 at the rim. Distance on the film would starve the rim, where
 * the surface turns away fast. This is nearly even in the incidence, denser towards the axis where
 * rays magnify the depths, and needs no trigonometry in a pixel. */
#define RING_SINE_SHARE 0.7F
#define RING_OF(sin_incidence, cos_incidence)                                                      \
    (RING_SINE_SHARE * (sin_incidence) + (1 - RING_SINE_SHARE) * (1 - (cos_incidence)))

double ring_at_radius(const Lens *lens, double radius);
double ring_incidence(double ring);

/* A point or a direction in a spoke's plane. */
typedef struct {
    double radial, axial;
} Planar;

typedef struct {
    Planar entry, direction;
} RingRay;

RingRay ring_ray(const Lens *lens, double ring);

/* A point at radius r in direction n is displaced to r n + strength * push. Only the direction of
 * that matters, and it is that of mix(n, push, pull) for pull = strength / (r + strength). Unlike
 * 1 / r, this stays finite at the centre. */
typedef struct {
    double angle, pull;
} Polar;

Polar polar_along(const RingRay *ray, const Cloud *cloud, double travelled);

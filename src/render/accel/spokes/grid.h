/* The coordinates of the spoke march.
 *
 * Every camera ray stays in one plane through the camera's axis. That plane's azimuth is a *spoke*,
 * and where the ray enters within it is a *ring*. A point in the plane has a polar *angle* from the
 * axis and a *sink*, which stands for its radius. docs/how-it-works.md has the whole method. */
#pragma once

#include "render/interior/cloud/cloud.h"

/* Spokes are marched a vector at a time, along with those opposite. */
enum { SPOKE_MULTIPLE = 2 * MAX_LANES };

/* How finely each coordinate is sampled. Each count is of intervals. */
typedef struct {
    int spokes; /* a multiple of SPOKE_MULTIPLE */
    int rings, angles, slices;
    StepBudget budget;
} Grid;

/* An eye's rays that meet the marble. */
typedef struct {
    double distance; /* from the eye to the centre */
    double slope;    /* of the outermost that the picture shows */
} Cone;

/* The part of each coordinate that visible rays use. Rings and angles start at 0. */
typedef struct {
    double ring, angle;
    double least_sink, most_sink;
} Reach;

Reach reach_of(const Cloud *cloud, Cone cone);

/* A ring runs from 0 on the axis to 1 at the rim. Distance on the film would starve the rim, where
 * the surface turns away fast. This is nearly even in the incidence, denser towards the axis where
 * rays magnify the depths, and needs no trigonometry in a pixel. */
#define RING_SINE_SHARE 0.7F
#define RING_OF(sin_incidence, cos_incidence)                                                      \
    (RING_SINE_SHARE * (sin_incidence) + (1 - RING_SINE_SHARE) * (1 - (cos_incidence)))

/* The ring of the ray that is this share of the way out, on the film. */
double cone_ring(Cone cone, double share);

/* A point or a direction in a spoke's plane. */
typedef struct {
    double radial, axial;
} Planar;

typedef struct {
    Planar entry, direction;
} RingRay;

RingRay ring_ray(Cone cone, double ring);

/* A few of them, laid out for a kernel. */
typedef struct {
    float entry_radial[MAX_LANES], entry_axial[MAX_LANES];
    float direction_radial[MAX_LANES], direction_axial[MAX_LANES];
} RingRays;

RingRays ring_rays(Cone cone, const double rings[MAX_LANES]);

/* The azimuths of a few spokes, from the camera's right towards its up. */
typedef struct {
    float cosines[MAX_LANES], sines[MAX_LANES];
} Fan;

Fan fan_of(const double turns[MAX_LANES]);

/* The depths under a glass surface at which most of the cloud is seen. */
typedef struct {
    float middle, width;
} Stratum;

/* Little cloud reaches the top of its shell, and light gets only a free path or so into it. */
static inline Stratum seen_stratum(const Cloud *cloud) {
    const double middle = 0.4 * clamp(cloud->depth * (1 + 1 / cloud->sharpness), 0.05, 1),
                 free_path = 1 / (cloud->density + 0.5);
    return (Stratum){(float)middle, (float)(middle + free_path)};
}

/* Slices are even in the sink, which runs inwards and stays within 0 to 1. It is the pull or, in
 * glass, an S-shaped curve that is steepest where most is seen. */
static inline float sink_at(const Cloud *cloud, float radius) {
    if (!is_refracted(cloud->style)) return cloud->strength / (radius + cloud->strength);
    const Stratum seen = seen_stratum(cloud);
    const float below = 1 - radius - seen.middle;
    return 0.5F + 0.5F * below / (seen.width + fabsf(below));
}

/* A last slice may round to just past the centre, and is folded back. */
static inline float radius_at(const Cloud *cloud, float sink) {
    if (!is_refracted(cloud->style)) return cloud->strength / sink - cloud->strength;
    const Stratum seen = seen_stratum(cloud);
    const float side = 2 * sink - 1;
    return fabsf(1 - seen.middle - seen.width * side / (1 - fabsf(side)));
}

/* A point at radius r in direction n is displaced to r n + strength * offset. Only the direction of
 * that matters, and it is that of mix(n, offset, pull) for pull = strength / (r + strength). Unlike
 * 1 / r, this stays finite at the centre. */
static inline float pull_of(const Cloud *cloud, float sink) {
    return is_refracted(cloud->style)
               ? cloud->strength / (radius_at(cloud, sink) + cloud->strength + 1e-12F)
               : sink;
}

typedef struct {
    double angle, sink;
} Polar;

Polar polar_of(Planar point, const Cloud *cloud);

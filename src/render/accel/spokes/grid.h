/* The coordinates of the spoke march, which spokes.h introduces.
 *
 * The *axis* is the line from the marble's centre to the camera. Every camera ray stays in one
 * plane through that axis, even when it is refracted. The plane's azimuth is a *spoke*, and how
 * far out the ray enters the marble is a *ring*. A point in the plane has a polar *angle* from
 * the axis and an *inset*, which grows as its radius shrinks. The height is tabulated at a few
 * insets, called *slices*. A *fan* is MAX_LANES neighbouring spokes, which are worked on
 * together. */
#pragma once

#include "render/interior/cloud/cloud.h"

/* Spokes are marched a fan at a time, and in glass together with the opposite fan. */
enum { SPOKE_MULTIPLE = 2 * MAX_LANES };

/* A straight line between two samples of a curve cuts the corner: on average it misses by a twelfth
 * of their second difference. So a table is *sharpened*: each entry moves away from its two
 * neighbours along an axis, by this share of the second difference. That comes near the least
 * squares fit, which has a sixth of the square error on a smooth map.
 * The finest detail needs a little more than a twelfth. */
#define SHARPENING 0.1F

/* What sharpening along one axis adds to an entry. It is a macro so as to take vectors too. */
#define SHARPENING_OF(own, before, after) (SHARPENING * (2 * (own) - (before) - (after)))

/* How many intervals each coordinate is cut into. With no spokes, rays are marched directly. */
typedef struct {
    int spokes; /* a multiple of SPOKE_MULTIPLE */
    int rings, angles, slices;
    int light_cells; /* in one radius of the inner light's table, if the cloud has that light */
    StepBudget budget;
} Grid;

/* The cone of camera rays that hit the marble within the picture. */
typedef struct {
    double distance; /* from the camera to the marble's centre, in radii */
    double slope;    /* the tangent of the outermost ray's angle to the axis */
    double crowding; /* of its rings: see CROWDED_RING */
} Cone;

/* The range of each coordinate that visible rays use. Rings and angles run from 0 up to these. */
typedef struct {
    double ring, angle;
    double least_inset, most_inset;
} GridRange;

GridRange grid_range_of(const Cloud *cloud, Cone cone);

/* A ray's ring, from 0 on the axis to 1 at the rim. Rings that were evenly spaced on the film
 * would be too sparse at the rim, where the surface turns away fast. These are nearly even in
 * the angle of incidence, denser towards the axis where rays magnify the depths, and cost a
 * pixel no trigonometry. */
#define RING_SINE_SHARE 0.7F
#define RING_OF(sin_incidence, cos_incidence)                                                      \
    (RING_SINE_SHARE * (sin_incidence) + (1 - RING_SINE_SHARE) * (1 - (cos_incidence)))

/* Moves rings towards the axis, until they lie 1 + `crowding` times as densely there. The same map
 * with a crowding of -c / (1 + c) undoes it. */
#define CROWDED_RING(ring, crowding) ((ring) * (1 + (crowding)) / (1 + (ring) * (crowding)))

/* All of a cloud's folds meet at the centre, and in glass the rays near the axis go that deep. So
 * the deeper the cloud reaches, the more its rings crowd. */
static inline double crowding_for(const Cloud *cloud) {
    return is_refracted(cloud->style) ? lesser(cloud->depth, 1) : 0;
}

/* The ring of the ray that lies a `share` of the way from the axis to the cone's edge, on the
 * film. */
double cone_ring(Cone cone, double share);

/* A point or a direction in a spoke's plane: away from the axis, and along it towards the
 * camera. */
typedef struct {
    double radial, axial;
} PlanePoint;

typedef struct {
    PlanePoint entry, direction;
} RingRay;

RingRay ring_ray(Cone cone, double ring);

/* MAX_LANES RingRays, as a structure of arrays for a kernel. */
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

/* The band of depths under a glass surface in which most of the visible cloud lies, in radii. */
typedef struct {
    float middle, width;
} DepthBand;

/* An estimate: little cloud reaches the top of its shell, and light gets only about one mean
 * free path into the cloud. */
static inline DepthBand visible_band(const Cloud *cloud) {
    const double middle = 0.4 * clamp(cloud->depth * (1 + 1 / cloud->sharpness), 0.05, 1),
                 free_path = 1 / (cloud->density + 0.5);
    return (DepthBand){(float)middle, (float)(middle + free_path)};
}

/* The inset at a radius. It runs from 0 to 1 towards the centre, and slices are evenly spaced in
 * it. For straight rays it is the pull (see pull_of()). In glass it is an S-shaped curve that is
 * steepest in the visible band, so that slices crowd there. */
static inline float inset_at(const Cloud *cloud, float radius) {
    if (!is_refracted(cloud->style)) return cloud->strength / (radius + cloud->strength);
    const DepthBand seen = visible_band(cloud);
    const float below = 1 - radius - seen.middle;
    return 0.5F + 0.5F * below / (seen.width + fabsf(below));
}

/* The inverse of inset_at(). The last slice may round to just past the centre, and is folded
 * back. */
static inline float radius_at(const Cloud *cloud, float inset) {
    if (!is_refracted(cloud->style)) return cloud->strength / inset - cloud->strength;
    const DepthBand seen = visible_band(cloud);
    const float side = 2 * inset - 1;
    return fabsf(1 - seen.middle - seen.width * side / (1 - fabsf(side)));
}

/* The *pull* says how far the displacement turns a point's direction. A point at radius r in
 * direction n is displaced to r n + strength * offset. The height map needs only the direction
 * of that, which is the direction of mix(n, offset, pull) for pull = strength / (r + strength).
 * Unlike 1 / r, the pull stays finite at the centre. */
static inline float pull_of(const Cloud *cloud, float inset) {
    return is_refracted(cloud->style)
               ? cloud->strength / (radius_at(cloud, inset) + cloud->strength + 1e-12F)
               : inset;
}

typedef struct {
    double angle, inset;
} PolarPoint;

PolarPoint polar_of(PlanePoint point, const Cloud *cloud);

/* The geometry of the spoke march: converts between rings, rays and the coordinates of a spoke's
 * table. grid.h defines the terms. */
#include "render/accel/spokes/grid.h"

double cone_ring(Cone cone, double share) {
    const double slope = share * cone.slope,
                 sine = lesser(cone.distance * slope / length_of(slope, 1), 1);
    const double ring = RING_OF(sine, sqrt(1 - square(sine)));
    return CROWDED_RING(ring, cone.crowding);
}

/* Inverts RING_OF: returns the sine (as `radial`) and the cosine (as `axial`) of a ring's angle
 * of incidence x. RING_OF is a sin(x) - b cos(x) + b, which is a single shifted sine wave. */
static PlanePoint ring_incidence(double ring) {
    const double a = RING_SINE_SHARE, b = 1 - a, peak = a * a + b * b;
    const double wave = clamp(ring, 0, 1) - b, slope = sqrt(peak - square(wave));
    return (PlanePoint){(a * wave + b * slope) / peak, (a * slope - b * wave) / peak};
}

RingRay ring_ray(Cone cone, double ring) {
    const PlanePoint incidence =
        ring_incidence(CROWDED_RING(ring, -cone.crowding / (1 + cone.crowding)));
    const double sine = incidence.radial / cone.distance, cosine = sqrt(1 - square(sine));
    return (RingRay){.entry = {incidence.radial * cosine - incidence.axial * sine,
                               incidence.axial * cosine + incidence.radial * sine},
                     .direction = {sine, -cosine}};
}

RingRays ring_rays(Cone cone, const double rings[MAX_LANES]) {
    RingRays rays;
    for (int i = 0; i < MAX_LANES; i++) {
        const RingRay ray = ring_ray(cone, rings[i]);
        rays.entry_radial[i] = (float)ray.entry.radial;
        rays.entry_axial[i] = (float)ray.entry.axial;
        rays.direction_radial[i] = (float)ray.direction.radial;
        rays.direction_axial[i] = (float)ray.direction.axial;
    }
    return rays;
}

Fan fan_of(const double turns[MAX_LANES]) {
    Fan fan;
    for (int i = 0; i < MAX_LANES; i++) {
        fan.cosines[i] = (float)cos(2 * PI * turns[i]);
        fan.sines[i] = (float)sin(2 * PI * turns[i]);
    }
    return fan;
}

static double angle_of(PlanePoint point) { return atan2(fabs(point.radial), point.axial); }

static double inset_of(PlanePoint point, const Cloud *cloud) {
    return cloud->strength > 0 ? inset_at(cloud, (float)length_of(point.radial, point.axial)) : 0;
}

PolarPoint polar_of(PlanePoint point, const Cloud *cloud) {
    return (PolarPoint){angle_of(point), inset_of(point, cloud)};
}

static void include_inset(GridRange *range, double inset) {
    range->least_inset = lesser(range->least_inset, inset);
    range->most_inset = greater(range->most_inset, inset);
}

static PlanePoint point_along(RingRay ray, double gone) {
    return (PlanePoint){ray.entry.radial + ray.direction.radial * gone,
                        ray.entry.axial + ray.direction.axial * gone};
}

GridRange grid_range_of(const Cloud *cloud, Cone cone) {
    enum { SAMPLES = 32 };
    /* The small starting values keep every range, and so every step of the grid, above zero. */
    GridRange range = {.angle = 1e-9, .least_inset = 1, .most_inset = 0};
    range.ring = cone_ring(cone, 1);
    const double length = cloud->depth * (1 - (1.0 - cloud->phase) / cloud->steps);
    for (int ring = 0; ring <= SAMPLES; ring++) {
        const RingRay ray = ring_ray(cone, range.ring * ring / SAMPLES);
        /* The angle only grows along a ray. */
        range.angle = greater(range.angle, angle_of(point_along(ray, length)));
        for (int step = 0; step <= SAMPLES; step++)
            include_inset(&range, inset_of(point_along(ray, length * step / SAMPLES), cloud));
    }
    if (is_refracted(cloud->style)) { /* refracted rays reach every angle and radius */
        range.angle = PI;
        include_inset(&range, inset_of((PlanePoint){0, -1}, cloud));
        include_inset(&range, inset_of((PlanePoint){0, 0}, cloud));
    }
    range.most_inset = greater(range.most_inset, range.least_inset + 1e-6);
    return range;
}

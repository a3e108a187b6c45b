#include "render/grid.h"

double ring_at_radius(const Lens *lens, double radius) {
    const double incidence = lens_incidence(lens, radius);
    return RING_OF(sin(incidence), cos(incidence));
}

/* a sin(x) - b cos(x) is one sine wave, which makes RING_OF easy to invert. */
double ring_incidence(double ring) {
    const double a = RING_SINE_SHARE, b = 1 - a;
    return clamp(asin((ring - b) / hypot(a, b)) + atan2(b, a), 0, PI / 2);
}

RingRay ring_ray(const Lens *lens, double ring) {
    const double incidence = ring_incidence(ring);
    const double tilt = asin(sin(incidence) / lens->distance);
    return (RingRay){.entry = {sin(incidence - tilt), cos(incidence - tilt)},
                     .direction = {sin(tilt), -cos(tilt)}};
}

Polar polar_along(const RingRay *ray, const Cloud *cloud, double travelled) {
    const double radial = ray->entry.radial + ray->direction.radial * travelled;
    const double axial = ray->entry.axial + ray->direction.axial * travelled;
    const double radius = sqrt(square(radial) + square(axial));
    return (Polar){atan2(fabs(radial), axial),
                   cloud->strength > 0 ? cloud->strength / (radius + cloud->strength) : 0};
}

Reach reach_of(const Cloud *cloud, const Lens *lens) {
    enum { SURVEY = 32 };
    /* The floors keep every step of the grid above zero. */
    Reach reach = {.angle = 1e-9, .least_pull = 1, .most_pull = 0};
    reach.radius = fmin(lens->ball_radius, hypot(lens->width, lens->height) / 2);
    reach.ring = ring_at_radius(lens, reach.radius);
    const double length = step_distance(cloud, cloud->steps - 1);
    for (int ring = 0; ring <= SURVEY; ring++) {
        const RingRay ray = ring_ray(lens, reach.ring * ring / SURVEY);
        for (int step = 0; step <= SURVEY; step++) {
            const Polar at = polar_along(&ray, cloud, length * step / SURVEY);
            reach.angle = fmax(reach.angle, at.angle);
            reach.least_pull = fmin(reach.least_pull, at.pull);
            reach.most_pull = fmax(reach.most_pull, at.pull);
        }
    }
    reach.most_pull = fmax(reach.most_pull, reach.least_pull + 1e-6);
    return reach;
}

#include "render/march/grid.h"

Grid grid_covering(Grid a, Grid b) {
    return (Grid){max_int(a.spokes, b.spokes), max_int(a.rings, b.rings),
                  max_int(a.angles, b.angles), max_int(a.slices, b.slices), fmax(a.core, b.core)};
}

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

RingRays ring_rays(const Lens *lens, const double rings[MAX_LANES]) {
    RingRays rays;
    for (int i = 0; i < MAX_LANES; i++) {
        const RingRay ray = ring_ray(lens, rings[i]);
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

Polar polar_of(Planar point, const Cloud *cloud) {
    const double radius = sqrt(square(point.radial) + square(point.axial));
    return (Polar){atan2(fabs(point.radial), point.axial),
                   cloud->strength > 0 ? SINK_OF(cloud, radius) : 0};
}

static void reach_to(Reach *reach, Planar point, const Cloud *cloud) {
    const Polar at = polar_of(point, cloud);
    reach->angle = fmax(reach->angle, at.angle);
    reach->least_sink = fmin(reach->least_sink, at.sink);
    reach->most_sink = fmax(reach->most_sink, at.sink);
}

Reach reach_of(const Cloud *cloud, const Lens *lens) {
    enum { SURVEY = 32 };
    /* The floors keep every step of the grid above zero. */
    Reach reach = {.angle = 1e-9, .least_sink = 1, .most_sink = 0};
    reach.radius = fmin(lens->ball_radius, hypot(lens->width, lens->height) / 2);
    reach.ring = ring_at_radius(lens, reach.radius);
    const double length = cloud->depth * (1 - cloud->per_step);
    for (int ring = 0; ring <= SURVEY; ring++) {
        const RingRay ray = ring_ray(lens, reach.ring * ring / SURVEY);
        for (int step = 0; step <= SURVEY; step++) {
            const double gone = length * step / SURVEY;
            reach_to(&reach,
                     (Planar){ray.entry.radial + ray.direction.radial * gone,
                              ray.entry.axial + ray.direction.axial * gone},
                     cloud);
        }
    }
    if (cloud->style == STYLE_GLASS) { /* its rays go right through the centre */
        reach_to(&reach, (Planar){0, -1}, cloud);
        reach_to(&reach, (Planar){0, 0}, cloud);
    }
    reach.most_sink = fmax(reach.most_sink, reach.least_sink + 1e-6);
    return reach;
}

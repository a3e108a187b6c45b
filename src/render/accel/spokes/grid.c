#include "render/accel/spokes/grid.h"

double cone_ring(Cone cone, double share) {
    const double slope = share * cone.slope,
                 sine = lesser(cone.distance * slope / length_of(slope, 1), 1);
    return RING_OF(sine, sqrt(1 - square(sine)));
}

/* a sin(x) - b cos(x) is one sine wave, which makes RING_OF easy to invert. This gives the sine and
 * the cosine of the incidence. */
static Planar ring_incidence(double ring) {
    const double a = RING_SINE_SHARE, b = 1 - a, peak = a * a + b * b;
    const double wave = clamp(ring, 0, 1) - b, slope = sqrt(peak - square(wave));
    return (Planar){(a * wave + b * slope) / peak, (a * slope - b * wave) / peak};
}

RingRay ring_ray(Cone cone, double ring) {
    const Planar incidence = ring_incidence(ring);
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

static double angle_of(Planar point) { return atan2(fabs(point.radial), point.axial); }

static double sink_of(Planar point, const Cloud *cloud) {
    return cloud->strength > 0 ? sink_at(cloud, (float)length_of(point.radial, point.axial)) : 0;
}

Polar polar_of(Planar point, const Cloud *cloud) {
    return (Polar){angle_of(point), sink_of(point, cloud)};
}

static void reach_down(Reach *reach, double sink) {
    reach->least_sink = lesser(reach->least_sink, sink);
    reach->most_sink = greater(reach->most_sink, sink);
}

static Planar point_along(RingRay ray, double gone) {
    return (Planar){ray.entry.radial + ray.direction.radial * gone,
                    ray.entry.axial + ray.direction.axial * gone};
}

Reach reach_of(const Cloud *cloud, Cone cone) {
    enum { SURVEY = 32 };
    /* The floors keep every step of the grid above zero. */
    Reach reach = {.angle = 1e-9, .least_sink = 1, .most_sink = 0};
    reach.ring = cone_ring(cone, 1);
    const double length = cloud->depth * (1 - (1.0 - cloud->phase) / cloud->steps);
    for (int ring = 0; ring <= SURVEY; ring++) {
        const RingRay ray = ring_ray(cone, reach.ring * ring / SURVEY);
        /* The angle only grows along a ray. */
        reach.angle = greater(reach.angle, angle_of(point_along(ray, length)));
        for (int step = 0; step <= SURVEY; step++)
            reach_down(&reach, sink_of(point_along(ray, length * step / SURVEY), cloud));
    }
    if (is_refracted(cloud->style)) { /* its rays go right through the centre */
        reach.angle = PI;
        reach_down(&reach, sink_of((Planar){0, -1}, cloud));
        reach_down(&reach, sink_of((Planar){0, 0}, cloud));
    }
    reach.most_sink = greater(reach.most_sink, reach.least_sink + 1e-6);
    return reach;
}

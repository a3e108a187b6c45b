#include "render/probes.h"

#include "base/hash.h"
#include "base/tasks.h"

/* More steps only average the errors out further, so probes need not take them all. */
enum { MAX_PROBE_STEPS = 64 };

/* Weighing by area alone would give up on the ball's centre, which is where people look. */
#define CENTRE_WEIGHT 0.15

static void march(float *volume, const Probes *probes, const Moment *moment, const double *rings,
                  const double *turns, Coarseness coarseness) {
    ProbeRays rays;
    for (int i = 0; i < PROBES; i++) {
        const RingRay ray = ring_ray(&probes->lens, rings[i]);
        rays.entry_radial[i] = (float)ray.entry.radial;
        rays.entry_axial[i] = (float)ray.entry.axial;
        rays.direction_radial[i] = (float)ray.direction.radial;
        rays.direction_axial[i] = (float)ray.direction.axial;
        rays.cosines[i] = (float)cos(2 * PI * turns[i]);
        rays.sines[i] = (float)sin(2 * PI * turns[i]);
    }
    KERNEL_FOR(probes->isa, march_probes)(volume, &probes->cloud, moment, &rays, coarseness);
}

static Moment probe_moment(const Motion *motion, int index) {
    const double turn = motion->orbit != 0 ? (double)index / PROBE_MOMENTS : 0;
    const double scroll = motion->speed != 0 ? index * GOLDEN_FRACTION : 0;
    return moment_of(vec3_turn_about_y(motion->start, 2 * PI * turn), motion->phase + scroll);
}

static void cast_set(ProbeSet *set, const Probes *probes, const Motion *motion, int index) {
    set->moment = probe_moment(motion, index);
    for (int i = 0; i < PROBES; i++) {
        const double out = (i + hash_unit((uint64_t)index, i)) / PROBES;
        set->rings[i] = ring_at_radius(&probes->lens, out * probes->reach.radius);
        set->turns[i] = fract((index * PROBES + i) * GOLDEN_FRACTION);
        set->weights[i] = (out + CENTRE_WEIGHT) / ((0.5 + CENTRE_WEIGHT) * PROBES);
    }
    march(set->exact, probes, &set->moment, set->rings, set->turns, (Coarseness){0});
}

void probes_cast(Probes *probes, const Cloud *cloud, const Lens *lens, const Motion *motion,
                 Isa isa) {
    probes->cloud = *cloud;
    probes->cloud.steps = min_int(cloud->steps, MAX_PROBE_STEPS);
    probes->cloud.per_step = 1 / (float)probes->cloud.steps;
    probes->lens = *lens;
    probes->reach = reach_of(cloud, lens);
    probes->isa = isa;
    PARALLEL
    for (int i = 0; i < PROBE_MOMENTS; i++) cast_set(&probes->sets[i], probes, motion, i);
}

/* Marches the grid's rays on either side of each probe, and blends them as a pixel would. */
static void march_neighbours(float *volume, const Probes *probes, const ProbeSet *set, Axis axis,
                             int count) {
    const bool by_ring = axis == AXIS_RINGS;
    const double *places = by_ring ? set->rings : set->turns;
    const double step = (by_ring ? probes->reach.ring : 1) / count;
    float sides[2][PROBES];
    for (int side = 0; side < 2; side++) {
        double moved[PROBES];
        for (int i = 0; i < PROBES; i++) moved[i] = (floor(places[i] / step) + side) * step;
        march(sides[side], probes, &set->moment, by_ring ? moved : set->rings,
              by_ring ? set->turns : moved, (Coarseness){0});
    }
    for (int i = 0; i < PROBES; i++) {
        volume[i] = (float)mix(sides[0][i], sides[1][i], fract(places[i] / step));
    }
}

static Coarseness coarseness_of(const Reach *reach, Axis axis, int count) {
    if (axis == AXIS_ANGLES) return (Coarseness){.angle_step = (float)(reach->angle / count)};
    return (Coarseness){.least_pull = (float)reach->least_pull,
                        .pull_step = (float)((reach->most_pull - reach->least_pull) / count)};
}

void probes_measure(Probes *probes, Axis axis, int count) {
    PARALLEL
    for (int index = 0; index < PROBE_MOMENTS; index++) {
        ProbeSet *set = &probes->sets[index];
        float *errors = set->errors[axis];
        if (axis == AXIS_SPOKES || axis == AXIS_RINGS) {
            march_neighbours(errors, probes, set, axis, count);
        } else {
            march(errors, probes, &set->moment, set->rings, set->turns,
                  coarseness_of(&probes->reach, axis, count));
        }
        for (int i = 0; i < PROBES; i++) errors[i] -= set->exact[i];
    }
}

#include "render/march/probes.h"

#include "base/hash.h"
#include "base/tasks.h"

/* More steps only average the errors out further, so probes need not take them all. */
enum { MAX_PROBE_STEPS = 64 };

/* Weighing by area alone would give up on the ball's centre, which is where people look. */
#define CENTRE_WEIGHT 0.15

static void march(ProbeValues *values, const Probes *probes, const Moment *moment,
                  const double *rings, const double *turns, Coarseness coarseness) {
    for (int first = 0; first < PROBES; first += MAX_LANES) {
        const RingRays rays = ring_rays(&probes->lens, rings + first);
        const Fan fan = fan_of(turns + first);
        KERNEL_FOR(probes->isa, march_probes)
        (values, first, &probes->cloud, moment, &rays, &fan, coarseness);
    }
}

static void cast_set(ProbeSet *set, const Probes *probes, const marbler_scene *now, int index) {
    set->moment = typical_moment(now, index, PROBE_MOMENTS);
    for (int i = 0; i < PROBES; i++) {
        const double out = (i + hash_unit((uint64_t)index, i)) / PROBES;
        set->rings[i] = ring_at_radius(&probes->lens, out * probes->reach.radius);
        set->turns[i] = fract((index * PROBES + i) * GOLDEN_FRACTION);
        set->weights[i] = (out + CENTRE_WEIGHT) / ((0.5 + CENTRE_WEIGHT) * PROBES);
    }
    march(&set->exact, probes, &set->moment, set->rings, set->turns, (Coarseness){0});
}

void probes_start(Probes *probes, const Cloud *cloud, const Lens *lens, Isa isa) {
    probes->cloud = *cloud;
    probes->cloud.steps = min_int(cloud->steps, MAX_PROBE_STEPS);
    probes->cloud.per_step = 1 / (float)probes->cloud.steps;
    probes->lens = *lens;
    probes->reach = reach_of(cloud, lens);
    probes->isa = isa;
    probes->count = 0;
}

void probes_cast(Probes *probes, const marbler_scene *now, int count) {
    PARALLEL
    for (int i = probes->count; i < count; i++) cast_set(&probes->sets[i], probes, now, i);
    probes->count = count;
}

/* Marches the grid's rays on either side of each probe, and blends them as a pixel would. */
static void march_neighbours(ProbeValues *values, const Probes *probes, const ProbeSet *set,
                             Axis axis, int count) {
    const bool by_ring = axis == AXIS_RINGS;
    const double *places = by_ring ? set->rings : set->turns;
    const double step = (by_ring ? probes->reach.ring : 1) / count;
    ProbeValues sides[2];
    for (int side = 0; side < 2; side++) {
        double moved[PROBES];
        for (int i = 0; i < PROBES; i++) moved[i] = (floor(places[i] / step) + side) * step;
        march(&sides[side], probes, &set->moment, by_ring ? moved : set->rings,
              by_ring ? set->turns : moved, (Coarseness){0});
    }
    for (int p = 0; p < PROBE_PLANES; p++) {
        for (int i = 0; i < PROBES; i++)
            values->planes[p][i] =
                (float)mix(sides[0].planes[p][i], sides[1].planes[p][i], fract(places[i] / step));
    }
}

static Coarseness coarseness_of(const Reach *reach, Axis axis, int count) {
    if (axis == AXIS_ANGLES) return (Coarseness){.angle_step = (float)(reach->angle / count)};
    return (Coarseness){.least_sink = (float)reach->least_sink,
                        .sink_step = (float)((reach->most_sink - reach->least_sink) / count)};
}

static void measure_set(ProbeSet *set, const Probes *probes, Axis axis, int count) {
    ProbeValues *errors = &set->errors[axis];
    if (axis == AXIS_SPOKES || axis == AXIS_RINGS) {
        march_neighbours(errors, probes, set, axis, count);
    } else {
        march(errors, probes, &set->moment, set->rings, set->turns,
              coarseness_of(&probes->reach, axis, count));
    }
    for (int p = 0; p < PROBE_PLANES; p++) {
        for (int i = 0; i < PROBES; i++) errors->planes[p][i] -= set->exact.planes[p][i];
    }
}

void probes_measure(Probes *probes, Axis axis, int count) {
    PARALLEL
    for (int i = 0; i < probes->count; i++) measure_set(&probes->sets[i], probes, axis, count);
}

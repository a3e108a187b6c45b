#include "render/accel/spokes/probes.h"

#include "base/tasks.h"

/* The steps of Martin Roberts's R2 sequence. */
#define R2_X 0.7548776662466927
#define R2_Y 0.5698402909980532

/* Probes crowd a little towards the centre, which is where people look. At 0.5 they would not. */
#define CROWDING 0.6

static void cast_group(ProbeGroup *group, const Probes *probes, int first) {
    for (int i = 0; i < MAX_LANES; i++) {
        group->rings[i] =
            cone_ring(probes->recipe->cone, pow(fract(0.5 + (first + i) * R2_X), CROWDING));
        group->turns[i] = fract((first + i) * R2_Y);
    }
    group->rays = ring_rays(probes->recipe->cone, group->rings);
    group->fan = fan_of(group->turns);
    RUN_KERNEL(probes->isa, march_probes, &group->exact, probes, &group->rays, &group->fan,
               (Coarseness){0});
}

void probes_cast(Probes *probes, const GridRecipe *recipe, StepBudget budget, int count, Isa isa) {
    probes->recipe = recipe;
    probes->cloud = cloud_within_budget(recipe->cloud, budget);
    probes->axes = rotation_towards(recipe->axis);
    probes->reach = reach_of(&recipe->cloud, recipe->cone);
    probes->isa = isa;
    probes->count = count;
    PARALLEL
    for (int i = 0; i < count / MAX_LANES; i++)
        cast_group(&probes->groups[i], probes, i * MAX_LANES);
}

/* Marches the grid's rays on either side of each probe, and blends them as a pixel would. */
static Seen seen_between(const Probes *probes, const ProbeGroup *group, Axis axis, int count) {
    const bool by_ring = axis == AXIS_RINGS;
    const double *places = by_ring ? group->rings : group->turns;
    const double step = (by_ring ? probes->reach.ring : 1) / count;
    Seen sides[2];
    for (int side = 0; side < 2; side++) {
        double moved[MAX_LANES];
        for (int i = 0; i < MAX_LANES; i++) moved[i] = (floor(places[i] / step) + side) * step;
        const RingRays rays = by_ring ? ring_rays(probes->recipe->cone, moved) : group->rays;
        const Fan fan = by_ring ? group->fan : fan_of(moved);
        RUN_KERNEL(probes->isa, march_probes, &sides[side], probes, &rays, &fan, (Coarseness){0});
    }
    for (int v = 0; v < SEEN_VALUES; v++) {
        for (int i = 0; i < MAX_LANES; i++)
            sides[0].values[v][i] =
                (float)mix(sides[0].values[v][i], sides[1].values[v][i], fract(places[i] / step));
    }
    return sides[0];
}

static Seen seen_coarsely(const Probes *probes, const ProbeGroup *group, Axis axis, int count) {
    const Reach *reach = &probes->reach;
    const Coarseness coarseness =
        axis == AXIS_STEPS   ? (Coarseness){.budget.steps = count}
        : axis == AXIS_KNOTS ? (Coarseness){.budget = {probes->cloud.steps, count}}
        : axis == AXIS_ANGLES
            ? (Coarseness){.angle_step = (float)(reach->angle / count)}
            : (Coarseness){.least_sink = (float)reach->least_sink,
                           .sink_step = (float)((reach->most_sink - reach->least_sink) / count)};
    Seen seen;
    RUN_KERNEL(probes->isa, march_probes, &seen, probes, &group->rays, &group->fan, coarseness);
    return seen;
}

static double group_error(const Probes *probes, const ProbeGroup *group, Axis axis, int count) {
    const Seen seen = (axis == AXIS_SPOKES || axis == AXIS_RINGS ? seen_between : seen_coarsely)(
        probes, group, axis, count);
    double sum = 0;
    for (int v = 0; v < SEEN_VALUES; v++) {
        for (int i = 0; i < MAX_LANES; i++)
            sum += square(seen.values[v][i] - group->exact.values[v][i]);
    }
    return sum / MAX_LANES;
}

/* The mean, and one standard error of it. */
double probes_error(const Probes *probes, Axis axis, int count, int used) {
    const int groups = used / MAX_LANES;
    double errors[MOST_PROBES / MAX_LANES], mean = 0, squares = 0;
    PARALLEL
    for (int i = 0; i < groups; i++)
        errors[i] = group_error(probes, &probes->groups[i], axis, count);
    for (int i = 0; i < groups; i++) mean += errors[i] / groups;
    for (int i = 0; i < groups; i++) squares += square(errors[i] - mean);
    return mean + sqrt(squares) / groups;
}

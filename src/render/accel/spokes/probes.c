/* Casts probe rays, and estimates each axis's error from them by quasi-Monte Carlo. */
#include "render/accel/spokes/probes.h"

#include "base/tasks.h"

/* The increments of Martin Roberts's R2 low-discrepancy sequence, which places the probes. */
#define R2_X 0.7548776662466927
#define R2_Y 0.5698402909980532

/* A probe's distance from the axis is a uniform number to this power. 0.5 would cover the disc
 * evenly; a little more crowds probes towards the centre, which is where people look. */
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
    probes->range = grid_range_of(&recipe->cloud, recipe->cone);
    probes->isa = isa;
    probes->count = count;
    PARALLEL
    for (int i = 0; i < count / MAX_LANES; i++)
        cast_group(&probes->groups[i], probes, i * MAX_LANES);
}

/* What probes would see with only `count` spokes or rings: marches the grid's rays on either
 * side of each probe, and blends them as a pixel would. */
static ProbeResult seen_between(const Probes *probes, const ProbeGroup *group, GridAxis axis,
                                int count) {
    const bool by_ring = axis == GRID_RINGS;
    const double *places = by_ring ? group->rings : group->turns;
    const double step = (by_ring ? probes->range.ring : 1) / count;
    ProbeResult sides[2];
    for (int side = 0; side < 2; side++) {
        double moved[MAX_LANES];
        for (int i = 0; i < MAX_LANES; i++) moved[i] = (floor(places[i] / step) + side) * step;
        const RingRays rays = by_ring ? ring_rays(probes->recipe->cone, moved) : group->rays;
        const Fan fan = by_ring ? group->fan : fan_of(moved);
        RUN_KERNEL(probes->isa, march_probes, &sides[side], probes, &rays, &fan, (Coarseness){0});
    }
    for (int v = 0; v < PROBE_VALUES; v++) {
        for (int i = 0; i < MAX_LANES; i++)
            sides[0].values[v][i] =
                (float)mix(sides[0].values[v][i], sides[1].values[v][i], fract(places[i] / step));
    }
    return sides[0];
}

static ProbeResult seen_coarsely(const Probes *probes, const ProbeGroup *group, GridAxis axis,
                                 int count) {
    const GridRange *range = &probes->range;
    const Coarseness coarseness =
        axis == GRID_STEPS ? (Coarseness){.budget.steps = count}
        : axis == GRID_KNOTS
            ? (Coarseness){.budget = {.steps = probes->cloud.steps, .knots = count}}
        : axis == GRID_ANGLES
            ? (Coarseness){.angle_step = (float)(range->angle / count)}
            : (Coarseness){.least_inset = (float)range->least_inset,
                           .inset_step = (float)((range->most_inset - range->least_inset) / count)};
    ProbeResult seen;
    RUN_KERNEL(probes->isa, march_probes, &seen, probes, &group->rays, &group->fan, coarseness);
    return seen;
}

static double group_error(const Probes *probes, const ProbeGroup *group, GridAxis axis, int count) {
    const ProbeResult seen =
        (axis == GRID_SPOKES || axis == GRID_RINGS ? seen_between : seen_coarsely)(probes, group,
                                                                                   axis, count);
    double sum = 0;
    for (int v = 0; v < PROBE_VALUES; v++) {
        for (int i = 0; i < MAX_LANES; i++)
            sum += square(seen.values[v][i] - group->exact.values[v][i]);
    }
    return sum / MAX_LANES;
}

/* The estimate is the mean over the groups plus one standard error of that mean. */
double probes_error(const Probes *probes, GridAxis axis, int count, int used) {
    const int groups = used / MAX_LANES;
    double errors[MOST_PROBES / MAX_LANES], mean = 0, squares = 0;
    PARALLEL
    for (int i = 0; i < groups; i++)
        errors[i] = group_error(probes, &probes->groups[i], axis, count);
    for (int i = 0; i < groups; i++) mean += errors[i] / groups;
    for (int i = 0; i < groups; i++) squares += square(errors[i] - mean);
    return mean + sqrt(squares) / groups;
}

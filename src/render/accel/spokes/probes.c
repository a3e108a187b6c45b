/* Casts probe rays, and estimates each axis's error from them by quasi-Monte Carlo. */
#include "render/accel/spokes/probes.h"

#include "base/tasks.h"

/* The increments of Martin Roberts's R2 low-discrepancy sequence, which places the probes. */
#define R2_X 0.7548776662466927
#define R2_Y 0.5698402909980532

/* A probe's distance from the axis is a uniform number to this power. 0.5 would cover the disc
 * evenly; a little more crowds probes towards the centre, which is where people look. */
#define PROBE_CROWDING 0.6

static void cast_group(ProbeGroup *group, const Probes *probes, int first) {
    for (int i = 0; i < MAX_LANES; i++) {
        group->rings[i] =
            cone_ring(probes->recipe->cone, pow(fract(0.5 + (first + i) * R2_X), PROBE_CROWDING));
        group->turns[i] = fract((first + i) * R2_Y);
    }
    group->rays = ring_rays(probes->recipe->cone, group->rings);
    group->fan = fan_of(group->turns);
    ProbePlanes marched;
    RUN_KERNEL(probes->isa, march_probes, &marched, probes, &group->rays, &group->fan,
               (Coarseness){0});
    RUN_KERNEL(probes->isa, display_probes, &group->exact, probes, &marched);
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

/* Marches the grid's rays on the spoke or the ring that is `ahead` of the one before each probe. */
static ProbePlanes march_beside(const Probes *probes, const ProbeGroup *group, GridAxis axis,
                                double step, int ahead) {
    const bool by_ring = axis == GRID_RINGS;
    const double *places = by_ring ? group->rings : group->turns;
    double moved[MAX_LANES];
    for (int i = 0; i < MAX_LANES; i++) moved[i] = (floor(places[i] / step) + ahead) * step;
    const RingRays rays = by_ring ? ring_rays(probes->recipe->cone, moved) : group->rays;
    const Fan fan = by_ring ? group->fan : fan_of(moved);
    ProbePlanes marched;
    RUN_KERNEL(probes->isa, march_probes, &marched, probes, &rays, &fan, (Coarseness){0});
    return marched;
}

static void sharpen_spokes(ProbePlanes sides[2], const ProbePlanes outer[2]) {
    for (int plane = 0; plane < PLANE_LATER; plane++) {
        for (int i = 0; i < MAX_LANES; i++) {
            const float plain[] = {sides[0].planes[plane][i], sides[1].planes[plane][i]};
            for (int side = 0; side < 2; side++) {
                const float more =
                    SHARPENING_OF(plain[side], plain[1 - side], outer[side].planes[plane][i]);
                sides[side].planes[plane][i] = (float)clamp(plain[side] + more, 0, 1);
            }
        }
    }
}

/* What probes would find with only `count` spokes or rings: blends the grid's rays on either side
 * of each probe, as a pixel would. That is before the ramp, so a blend of two colours passes
 * through all the stops between them. */
static ProbePlanes march_between(const Probes *probes, const ProbeGroup *group, GridAxis axis,
                                 int count) {
    const double *places = axis == GRID_RINGS ? group->rings : group->turns;
    const double step = (axis == GRID_RINGS ? probes->range.ring : 1) / count;
    ProbePlanes sides[] = {march_beside(probes, group, axis, step, 0),
                           march_beside(probes, group, axis, step, 1)};
    if (axis == GRID_SPOKES)
        sharpen_spokes(sides, (ProbePlanes[]){march_beside(probes, group, axis, step, -1),
                                              march_beside(probes, group, axis, step, 2)});
    for (int plane = 0; plane < PLANE_LATER; plane++) {
        for (int i = 0; i < MAX_LANES; i++)
            sides[0].planes[plane][i] = (float)mix(
                sides[0].planes[plane][i], sides[1].planes[plane][i], fract(places[i] / step));
    }
    return sides[0];
}

static Coarseness coarseness_of(const Probes *probes, GridAxis axis, int count) {
    const GridRange *range = &probes->range;
    switch (axis) {
    case GRID_STEPS: return (Coarseness){.budget.steps = count};
    case GRID_KNOTS: return (Coarseness){.budget = {.steps = probes->cloud.steps, .knots = count}};
    case GRID_ANGLES: return (Coarseness){.angle_step = (float)(range->angle / count)};
    case GRID_LIGHT: return (Coarseness){.light_cells = count};
    default:
        return (Coarseness){.least_inset = (float)range->least_inset,
                            .inset_step =
                                (float)((range->most_inset - range->least_inset) / count)};
    }
}

static ProbePlanes march_coarsely(const Probes *probes, const ProbeGroup *group, GridAxis axis,
                                  int count) {
    const Coarseness coarseness = coarseness_of(probes, axis, count);
    ProbePlanes marched;
    RUN_KERNEL(probes->isa, march_probes, &marched, probes, &group->rays, &group->fan, coarseness);
    return marched;
}

static double group_error(const Probes *probes, const ProbeGroup *group, GridAxis axis, int count) {
    const ProbePlanes marched = axis == GRID_SPOKES || axis == GRID_RINGS
                                    ? march_between(probes, group, axis, count)
                                    : march_coarsely(probes, group, axis, count);
    ProbeResult seen;
    RUN_KERNEL(probes->isa, display_probes, &seen, probes, &marched);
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

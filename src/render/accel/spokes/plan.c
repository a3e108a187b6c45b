#include "render/accel/spokes/plan.h"

#include "base/error.h"
#include "base/tasks.h"

#include <stdlib.h>

BEGIN_RECIPES
typedef struct {
    Cone cone;
    Grid grid;
    Cloud cloud;
    double height_unit;
} PlanRecipe;
END_RECIPES

typedef struct {
    double least, most;
} Sinks;

typedef struct {
    Polar *items; /* of every step of every ring */
    int count;
    double angle_step, sink_step;
} Places;

/* Rounded down, so that a tap's weights cannot add up to more than 1. */
static uint16_t weight_of(double share) { return (uint16_t)clamp(share * 65536, 0, UINT16_MAX); }

/* The inner light's grid is square, so a step's place in it needs no planning. */
static Tap light_tap(const PlannedStep *planned, int first_entry) {
    const double radius = length_of(planned->radial, planned->axial),
                 inward = 0.9999 / greater(radius, 1);
    const double x = fabs(planned->radial * inward) * LIGHT_ROWS,
                 y = (planned->axial * inward + 1) * LIGHT_ROWS;
    const int entry = first_entry + (int)x * LIGHT_COLUMN + (int)y;
    const double right = fract(x), up = fract(y);
    return (Tap){{entry * MAX_LANES, (entry + LIGHT_COLUMN) * MAX_LANES},
                 {{weight_of((1 - right) * (1 - up)), weight_of((1 - right) * up)},
                  {weight_of(right * (1 - up)), weight_of(right * up)}}};
}

static void locate_steps(SpokePlan *plan, Places *places, const Reach *reach, Cone cone, Isa isa) {
    const Cloud *cloud = &plan->cloud;
    const Grid grid = plan->grid;
    const int steps = total_steps(cloud);
    PARALLEL
    for (int first = 0; first <= grid.rings; first += MAX_LANES) {
        double rings[MAX_LANES];
        for (int i = 0; i < MAX_LANES; i++)
            rings[i] = reach->ring * lesser((double)(first + i) / grid.rings, 1);
        const RingRays rays = ring_rays(cone, rings);
        const int count = min_int(MAX_LANES, grid.rings + 1 - first), start = first * steps;
        RUN_KERNEL(isa, plan_steps, plan->steps + start, cloud, &rays, count);
        for (int i = start; i < start + count * steps; i++)
            places->items[i] =
                polar_of((Planar){plan->steps[i].radial, plan->steps[i].axial}, cloud);
    }
}

static int column_before(const Places *places, Polar place) {
    return (int)(place.angle / places->angle_step);
}

static void find_sinks(Sinks *sinks, int column_count, const Places *places) {
    for (int i = 0; i < column_count; i++) sinks[i] = (Sinks){1, 0};
    for (int i = 0; i < places->count; i++) {
        const Polar place = places->items[i];
        Sinks *pair = &sinks[column_before(places, place)];
        for (int side = 0; side < 2; side++) {
            pair[side] =
                (Sinks){lesser(pair[side].least, place.sink), greater(pair[side].most, place.sink)};
        }
    }
}

static void lay_out_columns(SpokePlan *plan, const Sinks *sinks, const Places *places) {
    for (int i = 0; i < plan->column_count; i++) {
        const double range = sinks[i].most - sinks[i].least, angle = i * places->angle_step;
        const int slices = range < 0 ? 0 : 1 + (int)ceil(range / places->sink_step - 1e-3);
        plan->columns[i] = (Column){.radial = (float)sin(angle),
                                    .axial = (float)cos(angle),
                                    .first_sink = (float)sinks[i].least,
                                    .sink_step = slices > 1 ? (float)(range / (slices - 1)) : 0,
                                    .first_entry = plan->entry_count,
                                    .slices = slices};
        plan->entry_count += slices;
    }
}

static Tap tap_at(const SpokePlan *plan, const Places *places, Polar place) {
    const int before = column_before(places, place);
    const double across = place.angle / places->angle_step - before;
    Tap tap;
    for (int side = 0; side < 2; side++) {
        const Column *column = &plan->columns[before + side];
        const double share = side ? across : 1 - across;
        const double slice =
            column->slices > 1 ? (place.sink - column->first_sink) / column->sink_step : 0;
        const int first = clamp_int((int)slice, 0, max_int(column->slices - 2, 0));
        tap.words[side] = (column->first_entry + first) * MAX_LANES;
        tap.weights[side][0] = weight_of(share * (1 - (slice - first)));
        tap.weights[side][1] = weight_of(share * (slice - first));
    }
    return tap;
}

static void finish_step(PlannedStep *step, const SpokePlan *plan) {
    step->cutoff_code = (uint16_t)clamp(step->cutoff / plan->height_unit, 0, UINT16_MAX);
    step->is_opposite = step->radial < 0;
    step->is_below_all = step->cutoff < 0;
    if (plan->cloud.light.is_on) step->light = light_tap(step, plan->entry_count + 1);
}

static marbler_status plan_table(SpokePlan *plan, const Places *places, marbler_error *error) {
    int last = 0;
    for (int i = 0; i < places->count; i++) {
        last = max_int(last, column_before(places, places->items[i]));
    }
    plan->column_count = last + 2;
    plan->columns = calloc((size_t)plan->column_count, sizeof *plan->columns);
    plan->taps = calloc((size_t)places->count + TAPS_AHEAD, sizeof *plan->taps);
    Sinks *sinks = calloc((size_t)plan->column_count, sizeof *sinks);
    const bool has_room = plan->columns && plan->taps && sinks;
    if (has_room) {
        find_sinks(sinks, plan->column_count, places);
        lay_out_columns(plan, sinks, places);
        for (int i = 0; i < places->count; i++) {
            plan->taps[i] = tap_at(plan, places, places->items[i]);
            finish_step(&plan->steps[i], plan);
        }
    }
    free(sinks);
    return has_room ? MARBLER_OK : NO_MEMORY(error);
}

static marbler_status list_pulls(SpokePlan *plan, marbler_error *error) {
    plan->pulls = calloc((size_t)plan->entry_count + 1, sizeof *plan->pulls);
    if (!plan->pulls) return NO_MEMORY(error);
    for (const Column *column = plan->columns; column < plan->columns + plan->column_count;
         column++) {
        for (int slice = 0; slice < column->slices; slice++)
            plan->pulls[column->first_entry + slice] =
                pull_of(&plan->cloud, column->first_sink + column->sink_step * (float)slice);
    }
    return MARBLER_OK;
}

static marbler_status make_plan(void *asset, const void *bytes, const Context *context,
                                marbler_error *error) {
    SpokePlan *plan = asset;
    const PlanRecipe *recipe = bytes;
    const Cloud *cloud = &recipe->cloud;
    const Grid grid = recipe->grid;
    const Reach reach = reach_of(cloud, recipe->cone);
    *plan = (SpokePlan){grid, *cloud, (float)(grid.rings / reach.ring), (float)recipe->height_unit,
                        .row_words = grid.spokes + MAX_LANES};

    Places places = {.count = (grid.rings + 1) * total_steps(cloud),
                     .angle_step = reach.angle / grid.angles,
                     .sink_step = (reach.most_sink - reach.least_sink) / grid.slices};
    places.items = calloc((size_t)places.count, sizeof *places.items);
    plan->steps = calloc((size_t)places.count + TAPS_AHEAD, sizeof *plan->steps);
    marbler_status status = places.items && plan->steps ? MARBLER_OK : NO_MEMORY(error);
    if (status == MARBLER_OK) {
        locate_steps(plan, &places, &reach, recipe->cone, context->isa);
        status = plan_table(plan, &places, error);
    }
    free(places.items);
    return status == MARBLER_OK ? list_pulls(plan, error) : status;
}

static void free_plan(void *asset) {
    SpokePlan *plan = asset;
    free(plan->columns);
    free(plan->pulls);
    free(plan->taps);
    free(plan->steps);
}

const SpokePlan *acquire_plan(Lease *lease, Grid grid, const Cloud *cloud, Cone cone,
                              float height_unit) {
    static const AssetKind KIND = {sizeof(SpokePlan), sizeof(PlanRecipe), make_plan, free_plan};
    return lease_acquire(
        lease, &KIND,
        &(PlanRecipe){cone, grid, cloud_within_budget(*cloud, grid.budget), height_unit}, "volume");
}

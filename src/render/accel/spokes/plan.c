/* Builds a SpokePlan. It finds the angle and inset of every step of every ring, lays out a table
 * that covers just those places, and stores each step's bilinear weights in that table. */
#include "render/accel/spokes/plan.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/color_map.h"

#include <stdlib.h>

BEGIN_RECIPES
typedef struct {
    Cone cone;
    Grid grid;
    Cloud cloud;
    float height_unit;
} PlanRecipe;
END_RECIPES

typedef struct {
    double least, most;
} InsetRange;

typedef struct {
    PolarPoint *items; /* one for each step of each ring */
    int count;
    double angle_step, inset_step;
} StepPlaces;

/* A weight in 65536ths. It is rounded down, so that a tap's weights cannot add up to more than
 * 1. */
static uint16_t weight_of(double share) { return (uint16_t)clamp(share * 65536, 0, UINT16_MAX); }

/* A step's bilinear read of the inner light's grid, which starts at `first_entry` of the table. */
static Tap light_tap(const PlannedStep *planned, int first_entry, int cells) {
    const double radius = length_of(planned->radial, planned->axial),
                 inward = 0.9999 / greater(radius, 1);
    const double x = fabs(planned->radial * inward) * cells + 1,
                 y = (planned->axial * inward + 1) * cells + 1;
    const int entry = first_entry + (int)x * light_column(cells) + (int)y;
    const double right = fract(x), up = fract(y);
    return (Tap){{entry * MAX_LANES, (entry + light_column(cells)) * MAX_LANES},
                 {{weight_of((1 - right) * (1 - up)), weight_of((1 - right) * up)},
                  {weight_of(right * (1 - up)), weight_of(right * up)}}};
}

static void locate_steps(SpokePlan *plan, StepPlaces *places, const GridRange *range, Cone cone,
                         Isa isa) {
    const Cloud *cloud = &plan->cloud;
    const Grid grid = plan->grid;
    const int steps = total_steps(cloud);
    PARALLEL
    for (int first = 0; first <= grid.rings; first += MAX_LANES) {
        double rings[MAX_LANES];
        for (int i = 0; i < MAX_LANES; i++)
            rings[i] = range->ring * lesser((double)(first + i) / grid.rings, 1);
        const RingRays rays = ring_rays(cone, rings);
        const int count = min_int(MAX_LANES, grid.rings + 1 - first), start = first * steps;
        RUN_KERNEL(isa, plan_steps, plan->steps + start, cloud, &rays, count);
        for (int i = start; i < start + count * steps; i++)
            places->items[i] =
                polar_of((PlanePoint){plan->steps[i].radial, plan->steps[i].axial}, cloud);
    }
}

/* A place among the columns. Column 1 is on the axis. */
static double column_at(const StepPlaces *places, PolarPoint place) {
    return place.angle / places->angle_step + 1;
}

/* A step reads the columns on either side of it, and those are sharpened by the next ones out. */
static void find_insets(InsetRange *insets, int column_count, const StepPlaces *places) {
    for (int i = 0; i < column_count; i++) insets[i] = (InsetRange){.least = 1, .most = 0};
    for (int i = 0; i < places->count; i++) {
        const PolarPoint place = places->items[i];
        InsetRange *before = &insets[(int)column_at(places, place)];
        for (InsetRange *each = before - 1; each <= before + 2; each++)
            *each =
                (InsetRange){lesser(each->least, place.inset), greater(each->most, place.inset)};
    }
}

/* Sharpening needs three slices, and leaves a sixth of the square error. That error grows with the
 * fourth power of the spacing, so two slices do as well at this share of it: 0.64^4 is 1/6. */
#define WIDEST_UNSHARPENED 0.64

/* For a column whose insets span that many of the grid's `spacings`. */
static int slices_for(double spacings) {
    if (spacings < 0) return 0;
    return max_int(1 + (int)ceil(spacings - 1e-3), spacings > WIDEST_UNSHARPENED ? 3 : 1);
}

static void lay_out_columns(SpokePlan *plan, const InsetRange *insets, const StepPlaces *places) {
    for (int i = 0; i < plan->column_count; i++) {
        const double range = insets[i].most - insets[i].least, angle = (i - 1) * places->angle_step;
        const int slices = slices_for(range / places->inset_step);
        plan->columns[i] = (Column){.radial = (float)sin(angle),
                                    .axial = (float)cos(angle),
                                    .first_inset = (float)insets[i].least,
                                    .inset_step = slices > 1 ? (float)(range / (slices - 1)) : 0,
                                    .first_entry = plan->entry_count,
                                    .slices = slices};
        plan->entry_count += slices;
    }
}

/* Reads two columns at an inset, and takes a share `across` from the second. */
static Tap tap_between(const Column *first_column, const Column *second_column, double across,
                       double inset) {
    Tap tap;
    for (int side = 0; side < 2; side++) {
        const Column *column = side ? second_column : first_column;
        const double share = side ? across : 1 - across;
        const double slice =
            column->slices > 1
                ? clamp((inset - column->first_inset) / column->inset_step, 0, column->slices - 1)
                : 0;
        const int first = clamp_int((int)slice, 0, max_int(column->slices - 2, 0));
        tap.words[side] = (column->first_entry + first) * MAX_LANES;
        tap.weights[side][0] = weight_of(share * (1 - (slice - first)));
        tap.weights[side][1] = weight_of(share * (slice - first));
    }
    return tap;
}

static Tap tap_at(const SpokePlan *plan, const StepPlaces *places, PolarPoint place) {
    const double column = column_at(places, place);
    const Column *before = &plan->columns[(int)column];
    return tap_between(before, before + 1, column - (int)column, place.inset);
}

static void finish_step(PlannedStep *step, const SpokePlan *plan) {
    step->cutoff_code = (uint16_t)clamp(step->cutoff / plan->height_unit, 0, UINT16_MAX);
    step->is_opposite = step->radial < 0;
    step->is_below_all = step->cutoff < 0;
    if (plan->cloud.light.is_on)
        step->light = light_tap(step, plan->entry_count + 1, plan->grid.light_cells);
}

static marbler_status plan_table(SpokePlan *plan, const StepPlaces *places, marbler_error *error) {
    int last = 0;
    for (int i = 0; i < places->count; i++) {
        last = max_int(last, (int)column_at(places, places->items[i]));
    }
    plan->column_count = last + 3;
    plan->columns = calloc((size_t)plan->column_count, sizeof *plan->columns);
    plan->taps = calloc((size_t)places->count + TAPS_AHEAD, sizeof *plan->taps);
    InsetRange *insets = calloc((size_t)plan->column_count, sizeof *insets);
    const bool has_room = plan->columns && plan->taps && insets;
    if (has_room) {
        find_insets(insets, plan->column_count, places);
        lay_out_columns(plan, insets, places);
        for (int i = 0; i < places->count; i++) {
            plan->taps[i] = tap_at(plan, places, places->items[i]);
            finish_step(&plan->steps[i], plan);
        }
    }
    free(insets);
    return has_room ? MARBLER_OK : NO_MEMORY(error);
}

/* The column on one `side` of another. Where there is none, the column stands in for its own
 * neighbour. No step reads such a column, so its sharpening does not matter. */
static const Column *column_beside(const SpokePlan *plan, int column, int side) {
    const Column *beside = &plan->columns[clamp_int(column + side, 0, plan->column_count - 1)];
    return beside->slices > 0 ? beside : &plan->columns[column];
}

static marbler_status plan_entries(SpokePlan *plan, marbler_error *error) {
    plan->pulls = calloc((size_t)plan->entry_count + 1, sizeof *plan->pulls);
    plan->neighbours = calloc((size_t)plan->entry_count + 1, sizeof *plan->neighbours);
    if (!plan->pulls || !plan->neighbours) return NO_MEMORY(error);
    for (int i = 0; i < plan->column_count; i++) {
        const Column *column = &plan->columns[i];
        for (int slice = 0; slice < column->slices; slice++) {
            const float inset = column->first_inset + column->inset_step * (float)slice;
            plan->pulls[column->first_entry + slice] = pull_of(&plan->cloud, inset);
            plan->neighbours[column->first_entry + slice] =
                tap_between(column_beside(plan, i, -1), column_beside(plan, i, 1), 0.5, inset);
        }
    }
    return MARBLER_OK;
}

static marbler_status make_plan(void *asset, const void *bytes, const Context *context,
                                marbler_error *error) {
    SpokePlan *plan = asset;
    const PlanRecipe *recipe = bytes;
    const Cloud *cloud = &recipe->cloud;
    const Grid grid = recipe->grid;
    const GridRange range = grid_range_of(cloud, recipe->cone);
    const int texel_words = plane_count(cloud) > 1 ? COLOR_WORDS : 1;
    *plan = (SpokePlan){.grid = grid,
                        .cloud = *cloud,
                        .rings_per_unit = (float)(grid.rings / range.ring),
                        .crowding = (float)recipe->cone.crowding,
                        .height_unit = recipe->height_unit,
                        .texel_words = texel_words,
                        .row_words = grid.spokes * texel_words + 2 * MAX_LANES};

    StepPlaces places = {.count = (grid.rings + 1) * total_steps(cloud),
                         .angle_step = range.angle / grid.angles,
                         .inset_step = (range.most_inset - range.least_inset) / grid.slices};
    places.items = calloc((size_t)places.count, sizeof *places.items);
    plan->steps = calloc((size_t)places.count + TAPS_AHEAD, sizeof *plan->steps);
    marbler_status status = places.items && plan->steps ? MARBLER_OK : NO_MEMORY(error);
    if (status == MARBLER_OK) {
        locate_steps(plan, &places, &range, recipe->cone, context->isa);
        status = plan_table(plan, &places, error);
    }
    free(places.items);
    return status == MARBLER_OK ? plan_entries(plan, error) : status;
}

static void free_plan(void *asset) {
    SpokePlan *plan = asset;
    free(plan->columns);
    free(plan->pulls);
    free(plan->neighbours);
    free(plan->taps);
    free(plan->steps);
}

const SpokePlan *acquire_plan(Lease *lease, Grid grid, const Cloud *cloud, Cone cone,
                              float height_unit) {
    static const AssetKind KIND = {sizeof(SpokePlan), sizeof(PlanRecipe), make_plan,
                                   .free = free_plan};
    return lease_acquire(
        lease, &KIND,
        &(PlanRecipe){cone, grid, cloud_within_budget(*cloud, grid.budget), height_unit}, "volume");
}

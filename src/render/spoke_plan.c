#include "render/spokes.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>

typedef struct {
    double least, most;
} Pulls;

typedef struct {
    Polar *places; /* of every step of every ring */
    int place_count;
    double angle_step, pull_step;
} Survey;

static void locate_steps(Survey *survey, Grid grid, const Reach *reach, const Cloud *cloud,
                         const Lens *lens) {
    PARALLEL
    for (int ring = 0; ring <= grid.rings; ring++) {
        const RingRay ray = ring_ray(lens, mix(grid.core, reach->ring, (double)ring / grid.rings));
        for (int step = 0; step < cloud->steps; step++) {
            survey->places[ring * cloud->steps + step] =
                polar_along(&ray, cloud, step_distance(cloud, step));
        }
    }
}

static int column_before(const Survey *survey, Polar place) {
    return (int)(place.angle / survey->angle_step);
}

static void find_pulls(Pulls *pulls, int column_count, const Survey *survey) {
    for (int i = 0; i < column_count; i++) pulls[i] = (Pulls){1, 0};
    for (int i = 0; i < survey->place_count; i++) {
        const Polar place = survey->places[i];
        Pulls *pair = &pulls[column_before(survey, place)];
        for (int side = 0; side < 2; side++) {
            pair[side] =
                (Pulls){fmin(pair[side].least, place.pull), fmax(pair[side].most, place.pull)};
        }
    }
}

static void lay_out_columns(SpokePlan *plan, const Pulls *pulls, const Survey *survey) {
    for (int i = 0; i < plan->column_count; i++) {
        const double range = pulls[i].most - pulls[i].least, angle = i * survey->angle_step;
        const int slices = range < 0 ? 0 : 1 + (int)ceil(range / survey->pull_step - 1e-3);
        plan->columns[i] = (Column){.radial = (float)sin(angle),
                                    .axial = (float)cos(angle),
                                    .first_pull = (float)pulls[i].least,
                                    .pull_step = slices > 1 ? (float)(range / (slices - 1)) : 0,
                                    .first_entry = plan->entry_count,
                                    .slices = slices};
        plan->entry_count += slices;
    }
}

static Tap tap_at(const SpokePlan *plan, const Survey *survey, Polar place) {
    const int before = column_before(survey, place);
    const double across = place.angle / survey->angle_step - before;
    Tap tap;
    for (int side = 0; side < 2; side++) {
        const Column *column = &plan->columns[before + side];
        const double share = side ? across : 1 - across;
        const double slice =
            column->slices > 1 ? (place.pull - column->first_pull) / column->pull_step : 0;
        const int first = clamp_int((int)slice, 0, max_int(column->slices - 2, 0));
        tap.entries[side] = column->first_entry + first;
        tap.weights[side][0] = (float)(share * (1 - (slice - first)));
        tap.weights[side][1] = (float)(share * (slice - first));
    }
    return tap;
}

static marbler_status plan_table(SpokePlan *plan, const Survey *survey, marbler_error *error) {
    int last = 0;
    for (int i = 0; i < survey->place_count; i++) {
        last = max_int(last, column_before(survey, survey->places[i]));
    }
    plan->column_count = last + 2;
    plan->columns = calloc((size_t)plan->column_count, sizeof *plan->columns);
    plan->taps = allocate((size_t)survey->place_count, sizeof *plan->taps);
    Pulls *pulls = calloc((size_t)plan->column_count, sizeof *pulls);
    const bool has_room = plan->columns && plan->taps && pulls;
    if (has_room) {
        find_pulls(pulls, plan->column_count, survey);
        lay_out_columns(plan, pulls, survey);
        for (int i = 0; i < survey->place_count; i++) {
            plan->taps[i] = tap_at(plan, survey, survey->places[i]);
        }
    }
    free(pulls);
    return has_room ? MARBLER_OK : NO_MEMORY(error);
}

marbler_status spoke_plan_create(SpokePlan *plan, Grid grid, const Cloud *cloud, const Lens *lens,
                                 marbler_error *error) {
    const Reach reach = reach_of(cloud, lens);
    *plan = (SpokePlan){.grid = grid,
                        .rings_per_unit = (float)(grid.rings / (reach.ring - grid.core)),
                        .core_sine = grid.core > 0 ? (float)sin(ring_incidence(grid.core)) : 0,
                        .row_words = grid.spokes + MAX_LANES};
    Survey survey = {.place_count = (grid.rings + 1) * cloud->steps,
                     .angle_step = reach.angle / grid.angles,
                     .pull_step = (reach.most_pull - reach.least_pull) / grid.slices};
    survey.places = calloc((size_t)survey.place_count, sizeof *survey.places);
    if (!survey.places) return NO_MEMORY(error);
    locate_steps(&survey, grid, &reach, cloud, lens);
    const marbler_status status = plan_table(plan, &survey, error);
    free(survey.places);
    return status;
}

void spoke_plan_free(SpokePlan *plan) {
    free(plan->columns);
    free(plan->taps);
    *plan = (SpokePlan){0};
}

/* Finds the coarsest grid whose error cannot be seen. Each axis has its share of the error allowed,
 * and is refined until probe rays find it within that. */
#include "render/accel/spokes/probes.h"
#include "render/accel/spokes/spokes.h"

#include <stdlib.h>

/* Measured costs, where one step of the direct march is 1. */
#define COLUMN_COST 0.7
#define ENTRY_COST 0.3
#define TAP_COST 0.04
#define COLORED_TAP_COST 0.12

/* A grid must promise to cost less than this share of every step of every ray: about what the
 * direct march takes at its best pace. */
#define MOST_OF_DIRECT 0.5

/* Any more of the steps than this share would save too little to be worth an error. */
#define MOST_OF_STEPS 0.9

/* A search marches each probe some 20 times, and then costs a tenth of a direct march. With
 * fewer rays than the least, even the fewest probes would cost more than spokes could save. */
enum { RAYS_A_PROBE = 256, LEAST_RAYS = 96 * LEAST_PROBES };

/* More steps only average the errors of the other axes out, so their probes need not take them. But
 * where steps have colours, the rings of too few would pass for detail. */
enum { LEAST_PROBE_STEPS = 24, MOST_PROBE_STEPS = 192 };

/* The fewest steps across the cloud's soft edge. */
#define STEPS_AN_EDGE 4.0

/* These bound the memory of a plan, a table and a polar image. */
enum { MAX_TAPS = 1 << 20, MAX_ENTRIES = 1 << 16, MAX_POLAR_TEXELS = 1 << 22 };

/* Square errors add. The cheapest split gives each axis a share in step with the part of the cost
 * that grows with it, which for spokes is all of it. In glass, the tables cost the most. */
static const double SPOKE_SHARES[AXIS_COUNT] = {0.32, 0.14, 0.2, 0.14, 0.2},
                    GLASS_SHARES[AXIS_COUNT] = {0.36, 0.12, 0.22, 0.19, 0.11},
                    DIRECT_SHARES[AXIS_COUNT] = {[AXIS_STEPS] = 0.6, [AXIS_KNOTS] = 0.4};

/* Where a search starts. Glass costs so much to shade that a coarser grid would save nothing. */
static const int COARSEST[AXIS_COUNT] = {96, 24, 32, 2, 10, 6},
                 COARSEST_IN_GLASS[AXIS_COUNT] = {160, 48, 80, 13, 10, 6};

/* The square error falls with the count's fourth power on smooth maps, and with its first at hard
 * edges. Before the grid resolves a map it hardly falls, so no step trusts that power too far. */
#define SMOOTH_ORDER 4.0
#define EDGE_ORDER 1.0
#define MOST_GROWTH 2.5
#define TRUSTED_GROWTH 1.3
#define OVERSHOOT 1.15

typedef struct {
    const Probes *probes;
    const double *shares;
    int counts[AXIS_COUNT];
    double errors[AXIS_COUNT]; /* at those counts, as multiples of each one's share */
    double orders[AXIS_COUNT];
} GridSearch;

static Grid grid_of(const int counts[AXIS_COUNT], StepBudget budget) {
    return (Grid){counts[AXIS_SPOKES], counts[AXIS_RINGS], counts[AXIS_ANGLES], counts[AXIS_SLICES],
                  budget};
}

/* A straight ray's column spans some 40% of all slices, and a refracted one's all of them. */
static double cost_of(const int counts[AXIS_COUNT], const Cloud *cloud) {
    const double span = is_refracted(cloud->style) ? 1 : 0.4;
    const double entries = counts[AXIS_ANGLES] * (1.5 + span * counts[AXIS_SLICES]);
    const double taps = (double)counts[AXIS_RINGS] * total_steps(cloud);
    if (taps > MAX_TAPS || entries > MAX_ENTRIES ||
        (double)counts[AXIS_RINGS] * counts[AXIS_SPOKES] > MAX_POLAR_TEXELS)
        return INFINITY;
    return counts[AXIS_SPOKES] * (COLUMN_COST * counts[AXIS_ANGLES] + ENTRY_COST * entries +
                                  (is_plain_mist(cloud) ? TAP_COST : COLORED_TAP_COST) * taps);
}

/* A few probes are enough to tell that an axis is still far too coarse. */
static double measure(const GridSearch *search, Axis axis, int count, double expected) {
    const Probes *probes = search->probes;
    const double far_off = 8, allowed = search->shares[axis] * probes->recipe->tolerance;
    const double rough =
        expected > far_off ? probes_error(probes, axis, count, probes->count / 4) / allowed : 0;
    return rough > far_off ? rough : probes_error(probes, axis, count, probes->count) / allowed;
}

static void refine(GridSearch *search, Axis axis) {
    const int before = search->counts[axis], multiple = axis == AXIS_SPOKES ? SPOKE_MULTIPLE : 1;
    const double error = search->errors[axis], wanted = pow(error, 1 / search->orders[axis]);
    const int count = multiple * (int)ceil(before * fmin(wanted, MOST_GROWTH) / multiple);
    search->counts[axis] = count;
    search->errors[axis] = 0;
    if (wanted < TRUSTED_GROWTH) return;

    /* Probes that find less than a smooth map would leave have only been lucky. */
    const double growth = (double)count / before, least = error / pow(growth, SMOOTH_ORDER);
    search->errors[axis] = fmax(measure(search, axis, count, least), least);
    search->orders[axis] = fmax(log(error / search->errors[axis]) / log(growth), EDGE_ORDER);

    /* If that went too far, the two errors tell where between them the aim is met. */
    const double enough = before * pow(error * OVERSHOOT, 1 / search->orders[axis]);
    if (search->errors[axis] < 1)
        search->counts[axis] = min_int(multiple * (int)ceil(enough / multiple), count);
}

/* Where the height is flat, wider steps would all err alike, by an amount that the probes' rounded
 * recipe cannot tell. */
static int least_steps(const Cloud *cloud) {
    return (int)clamp(STEPS_AN_EDGE * cloud->steps / steps_an_edge(cloud), COARSEST[AXIS_STEPS],
                      cloud->steps);
}

static void start(GridSearch *search, Axis axis) {
    const Cloud *cloud = &search->probes->cloud;
    const int *coarsest = is_refracted(cloud->style) ? COARSEST_IN_GLASS : COARSEST;
    search->counts[axis] = axis == AXIS_STEPS ? least_steps(cloud) : coarsest[axis];
    search->errors[axis] = measure(search, axis, search->counts[axis], INFINITY);
    search->orders[axis] = SMOOTH_ORDER;
}

/* The least count that will do for one axis, or 0 if it is over `most`. */
static int search_along(const Probes *probes, const double *shares, Axis axis, double most) {
    GridSearch search = {probes, .shares = shares};
    start(&search, axis);
    while (search.errors[axis] > 1 && search.counts[axis] <= most) refine(&search, axis);
    return search.counts[axis] <= most ? search.counts[axis] : 0;
}

static StepBudget search_for_steps(const Probes *probes, const double *shares) {
    const int own = probes->cloud.steps,
              fewer = search_along(probes, shares, AXIS_STEPS, MOST_OF_STEPS * own);
    return (StepBudget){.steps = fewer ? fewer : own};
}

static Grid search_for_spokes(const Probes *probes, const double *usual_shares, StepBudget budget,
                              const Context *context) {
    const Cloud cloud = cloud_within_budget(probes->recipe->cloud, budget);
    const double most_cost = MOST_OF_DIRECT * probes->recipe->rays * total_steps(&cloud);
    /* If every step is taken, the other axes have the steps' share too. */
    const double spent =
        1 - (cloud.steps == probes->recipe->cloud.steps) * usual_shares[AXIS_STEPS];
    double shares[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) shares[axis] = usual_shares[axis] / spent;
    GridSearch search = {probes, .shares = shares};
    for (Axis axis = 0; axis < AXIS_STEPS; axis++) start(&search, axis);
    while (cost_of(search.counts, &cloud) < most_cost && !context->is_cancelled) {
        Axis worst = 0;
        for (Axis axis = 0; axis < AXIS_STEPS; axis++)
            if (search.errors[axis] > search.errors[worst]) worst = axis;
        if (search.errors[worst] <= 1) return grid_of(search.counts, budget);
        refine(&search, worst);
    }
    return (Grid){0};
}

static Grid search_for_grid(Probes *probes, const GridRecipe *recipe, int count,
                            const Context *context) {
    probes_cast(probes, recipe, (StepBudget){0}, count, context->isa);
    const double *shares = is_refracted(recipe->cloud.style) ? GLASS_SHARES : SPOKE_SHARES;
    const StepBudget budget = search_for_steps(probes, shares);
    const int probe_steps =
        !is_plain_mist(&recipe->cloud)
            ? MOST_PROBE_STEPS
            : clamp_int(least_steps(&recipe->cloud), LEAST_PROBE_STEPS, MOST_PROBE_STEPS);
    probes_cast(probes, recipe, (StepBudget){.steps = min_int(budget.steps, probe_steps)}, count,
                context->isa);
    const Grid grid = search_for_spokes(probes, shares, budget, context);
    if (grid.spokes > 0) return grid;

    probes_cast(probes, recipe, (StepBudget){0}, count, context->isa);
    const StepBudget direct = search_for_steps(probes, DIRECT_SHARES);
    if (has_hard_edges(&recipe->cloud)) return (Grid){.budget = direct};
    const int most_knots = min_int(direct.steps / 2 - 1, MOST_KNOTS);
    return (Grid){
        .budget = {direct.steps, search_along(probes, DIRECT_SHARES, AXIS_KNOTS, most_knots)}};
}

static marbler_status make_grid(void *grid, const void *bytes, const Context *context,
                                marbler_error *error) {
    const GridRecipe *recipe = bytes;
    /* Errors gather in the rare bright folds of a cloud in glass. Data is held to its tolerance at
     * rare hard edges too. Only many probes find those. */
    const double usual = recipe->rays / RAYS_A_PROBE;
    const double wanted =
        recipe->gain > 0
            ? fmin((is_refracted(recipe->cloud.style) ? 2 : 1) * usual, MOST_PROBES / 16.0)
            : 8 * usual;
    Probes *probes = malloc(sizeof *probes);
    if (!probes) return NO_MEMORY(error);
    const int count =
        LEAST_PROBES * clamp_int((int)(wanted / LEAST_PROBES), 1, MOST_PROBES / LEAST_PROBES);
    *(Grid *)grid = search_for_grid(probes, recipe, count, context);
    free(probes);
    return MARBLER_OK;
}

/* For a picture that is blurred until some forty lines cross the marble's radius. */
static Grid sketch(const Cloud *cloud, double rays) {
    static const int COUNTS[AXIS_COUNT] = {192, 48, 96, 20, 64};
    const Grid grid = grid_of(COUNTS, (StepBudget){.steps = COUNTS[AXIS_STEPS]});
    const Cloud limited = cloud_within_budget(*cloud, grid.budget);
    return cost_of(COUNTS, &limited) < MOST_OF_DIRECT * rays * limited.steps ? grid : (Grid){0};
}

static double rounded(double x, double steps) { return round(x * steps) / steps + 0.0; }

/* Up or down by at most 4%. */
static float roughly(double x) { return x > 0 ? (float)exp2(rounded(log2(x), 8)) : 0; }

static Color color_roughly(Color color) {
    for (int c = 0; c < 3; c++)
        color.rgb[c] =
            copysignf(roughly(fabsf(color.rgb[c]) + 0.01F) - roughly(0.01F), color.rgb[c]);
    return color;
}

/* Probes see the inner light at one level throughout. */
static Cloud cloud_roughly(Cloud cloud) {
    const double usual_level = 0.4;
    if (cloud.light.is_on)
        cloud.scale *= (float)(cloud.light.ambient + usual_level * color_peak(cloud.light.color));
    cloud.light = (Illumination){0};
    float *const amounts[] = {&cloud.depth,    &cloud.sharpness, &cloud.strength,
                              &cloud.solidity, &cloud.density,   &cloud.scale};
    for (size_t i = 0; i < LENGTH_OF(amounts); i++) *amounts[i] = roughly(*amounts[i]);
    cloud.optics.ior = 1 + roughly(cloud.optics.ior - 1);
    cloud.optics.log2_transmittance = color_roughly(cloud.optics.log2_transmittance);
    cloud.ramp.start = color_roughly(cloud.ramp.start);
    for (int i = 0; i < cloud.ramp.count; i++)
        cloud.ramp.stretches[i].change = color_roughly(cloud.ramp.stretches[i].change);
    return cloud;
}

/* A grid suits every view that is near its own, so the recipe is rounded and neighbouring frames
 * share one search. The less of the marble that shows, the nearer a view must be: rounding turns
 * the axis by about a quarter of the angle seen. */
Grid acquire_grid(Lease *lease, const Cloud *cloud, const CloudField *field, Cone cone, Vec3 axis,
                  Accuracy accuracy) {
    static const AssetKind KIND = {sizeof(Grid), sizeof(GridRecipe), make_grid, NULL};
    if (isinf(accuracy.tolerance)) return sketch(cloud, accuracy.rays);
    if (accuracy.tolerance == 0 || accuracy.rays < LEAST_RAYS) return (Grid){0};

    const Planar edge = ring_ray(cone, cone_ring(cone, 1)).entry;
    const double steps = ceil(2.5 / roughly(atan2(edge.radial, edge.axial)));
    const double distance = 1 + roughly(cone.distance - 1);
    const GridRecipe recipe = {
        .cloud = cloud_roughly(*cloud),
        .gain = roughly(accuracy.gain),
        .field = {field->height, field->displacement,
                  .scroll.turns = (float)fract(rounded(field->scroll.turns, steps))},
        .cone = {distance, roughly(cone.slope * sqrt(square(cone.distance) - 1)) /
                               sqrt(square(distance) - 1)},
        .axis = {rounded(axis.x, steps), rounded(axis.y, steps), rounded(axis.z, steps)},
        .tolerance = roughly(accuracy.tolerance),
        .rays = roughly(accuracy.rays)};
    return *(const Grid *)lease_acquire(lease, &KIND, &recipe, "volume");
}

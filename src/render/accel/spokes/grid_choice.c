/* Finds the coarsest spoke grid whose error cannot be seen. Each axis of the grid gets a share
 * of the allowed mean square error, and is refined until probe rays (probes.h) find it within
 * that share. The next count to try is extrapolated from the order of convergence so far. If the
 * grid would cost too much, the result has no spokes, and only a step budget for the direct
 * march. */
#include "render/accel/spokes/plan.h"
#include "render/accel/spokes/probes.h"
#include "render/interior/cloud/inner_light.h"

#include <stdlib.h>

/* Measured costs for one spoke, in units of one step of the direct march: of a table's column,
 * of a table's entry, and of one step's read of the table in plain mist or in any other cloud. */
#define COLUMN_COST 0.7
#define ENTRY_COST 0.3
#define TAP_COST 0.04
#define COLORED_TAP_COST 0.12

/* A grid must cost less than this share of marching every step of every ray, since the direct
 * march can get down to about that on a step budget. */
#define MOST_OF_DIRECT 0.5

/* A step budget above this share of the cloud's own steps saves too little to be worth an error. */
#define MOST_OF_STEPS 0.9

/* A search marches each probe some 20 times, so at this many rays for each probe it costs a
 * tenth of a direct march. Under LEAST_RAYS, even the fewest probes cost more than spokes could
 * save. */
enum { RAYS_A_PROBE = 256, LEAST_RAYS = 96 * LEAST_PROBES };

/* The range of steps that probes take while the other axes are searched. More steps only average
 * those axes' errors out, so a few are enough. Coloured steps need the most, because too few
 * would draw bands that the probes would take for detail. */
enum { LEAST_PROBE_STEPS = 24, MOST_PROBE_STEPS = 192 };

/* A cloud whose brightest colour has more radiance than this on the film is mostly white. */
#define OVEREXPOSED 4.0

/* These bound the memory of a plan, of a table and of a polar image, in that order. */
enum { MAX_TAPS = 1 << 20, MAX_ENTRIES = 1 << 16, MAX_POLAR_TEXELS = 1 << 22 };

/* Each axis's share of the allowed error. Square errors add, so the cheapest split gives an axis
 * a share in proportion to the part of the cost that grows with it. For spokes that is the whole
 * cost. In glass, the tables cost about as much as the march. An inner light's share comes on top
 * of the others'. */
#define LIGHT_SHARE 0.12
static const double SPOKE_SHARES[GRID_AXES] = {
    [GRID_SPOKES] = 0.32, [GRID_RINGS] = 0.14,        [GRID_ANGLES] = 0.2,
    [GRID_SLICES] = 0.14, [GRID_LIGHT] = LIGHT_SHARE, [GRID_STEPS] = 0.2};
static const double GLASS_SHARES[GRID_AXES] = {
    [GRID_SPOKES] = 0.34, [GRID_RINGS] = 0.16,        [GRID_ANGLES] = 0.18,
    [GRID_SLICES] = 0.15, [GRID_LIGHT] = LIGHT_SHARE, [GRID_STEPS] = 0.17};
static const double DIRECT_SHARES[GRID_AXES] = {[GRID_STEPS] = 0.6, [GRID_KNOTS] = 0.4};

/* Where a search starts. Glass costs so much to shade that a coarser grid would save nothing. Its
 * slices must also suit the few rays near the centre, whose errors hardly show in a mean. */
static const int COARSEST[GRID_AXES] = {
    [GRID_SPOKES] = 96, [GRID_RINGS] = 24, [GRID_ANGLES] = 32, [GRID_SLICES] = 2,
    [GRID_LIGHT] = 16,  [GRID_STEPS] = 10, [GRID_KNOTS] = 6};
static const int COARSEST_IN_GLASS[GRID_AXES] = {
    [GRID_SPOKES] = 160, [GRID_RINGS] = 48, [GRID_ANGLES] = 80, [GRID_SLICES] = 16,
    [GRID_LIGHT] = 16,   [GRID_STEPS] = 10, [GRID_KNOTS] = 6};

/* Spokes lie no more pixels apart than this at the rim. Any further, and a lone sharp edge that
 * the probes miss would be jagged. */
#define WIDEST_SPOKE_GAP 7.0

/* The *order* of an axis is the power of its count by which the square error falls: the fourth
 * on smooth maps, and the first at hard edges. Until the grid resolves a map the error hardly
 * falls, so one refinement multiplies a count by no more than MOST_GROWTH. A growth under
 * TRUSTED_GROWTH is accepted without measuring it. OVERSHOOT is the safety factor on an
 * interpolated count's error. */
#define SMOOTH_ORDER 4.0
#define EDGE_ORDER 1.0
#define MOST_GROWTH 2.5
#define TRUSTED_GROWTH 1.3
#define OVERSHOOT 1.15

typedef struct {
    const Probes *probes;
    const double *shares;
    int counts[GRID_AXES];
    double errors[GRID_AXES]; /* at those counts; an axis is fine enough at 1 or less */
    double orders[GRID_AXES];
} GridSearch;

static Grid grid_of(const int counts[GRID_AXES], StepBudget budget) {
    return (Grid){counts[GRID_SPOKES], counts[GRID_RINGS], counts[GRID_ANGLES],
                  counts[GRID_SLICES], counts[GRID_LIGHT], budget};
}

/* The cost of a grid in steps of the direct march, or infinity if it needs too much memory. A
 * column holds some 40% of all slices for straight rays, and all of them for refracted rays. */
static double cost_of(const int counts[GRID_AXES], const Cloud *cloud) {
    const double span = is_refracted(cloud->style) ? 1 : 0.4;
    const double entries = counts[GRID_ANGLES] * (1.5 + span * counts[GRID_SLICES]) +
                           light_entries(counts[GRID_LIGHT]);
    const double taps = (double)counts[GRID_RINGS] * total_steps(cloud);
    if (taps > MAX_TAPS || entries > MAX_ENTRIES ||
        (double)counts[GRID_RINGS] * counts[GRID_SPOKES] > MAX_POLAR_TEXELS)
        return INFINITY;
    return counts[GRID_SPOKES] * (COLUMN_COST * counts[GRID_ANGLES] + ENTRY_COST * entries +
                                  (is_plain_mist(cloud) ? TAP_COST : COLORED_TAP_COST) * taps);
}

/* An axis's error at a `count`, as a multiple of its allowance. Where the `expected` error is
 * large, a quarter of the probes are enough to confirm that. */
static double measure(const GridSearch *search, GridAxis axis, int count, double expected) {
    const Probes *probes = search->probes;
    const double far_off = 8, allowed = search->shares[axis] * probes->recipe->tolerance;
    const double rough =
        expected > far_off ? probes_error(probes, axis, count, probes->count / 4) / allowed : 0;
    return rough > far_off ? rough : probes_error(probes, axis, count, probes->count) / allowed;
}

static void refine(GridSearch *search, GridAxis axis) {
    const int before = search->counts[axis], multiple = axis == GRID_SPOKES ? SPOKE_MULTIPLE : 1;
    const double error = search->errors[axis], wanted = pow(error, 1 / search->orders[axis]);
    const int count = multiple * (int)ceil(before * fmin(wanted, MOST_GROWTH) / multiple);
    search->counts[axis] = count;
    search->errors[axis] = 0;
    if (wanted < TRUSTED_GROWTH) return;

    /* An error that fell faster than a smooth map's would is luck of the probes, so it is
     * capped. */
    const double growth = (double)count / before, least = error / pow(growth, SMOOTH_ORDER);
    search->errors[axis] = fmax(measure(search, axis, count, least), least);
    search->orders[axis] = fmax(log(error / search->errors[axis]) / log(growth), EDGE_ORDER);

    /* If the new count is more than enough, interpolate between the two for one that just does. */
    const double enough = before * pow(error * OVERSHOOT, 1 / search->orders[axis]);
    if (search->errors[axis] < 1)
        search->counts[axis] = min_int(multiple * (int)ceil(enough / multiple), count);
}

/* The fewest steps that a budget may have. Where the height is flat, wider steps would all err
 * the same way, by an amount that probes cannot measure from a rounded recipe. */
static int least_steps(const Cloud *cloud) {
    return (int)clamp(steps_for_edge(cloud), COARSEST[GRID_STEPS], cloud->steps);
}

static int first_count(const GridRecipe *recipe, const Cloud *cloud, GridAxis axis) {
    if (axis == GRID_STEPS) return least_steps(cloud);
    const int coarsest = (is_refracted(cloud->style) ? COARSEST_IN_GLASS : COARSEST)[axis];
    if (axis != GRID_SPOKES) return coarsest;
    const double rim = 2 * sqrt(PI * recipe->rays);
    return max_int(coarsest, SPOKE_MULTIPLE * (int)(rim / WIDEST_SPOKE_GAP / SPOKE_MULTIPLE));
}

static void start(GridSearch *search, GridAxis axis) {
    const Cloud *cloud = &search->probes->cloud;
    if (axis == GRID_LIGHT && !cloud->light.is_on) return; /* no cells, and no error */
    search->counts[axis] = first_count(search->probes->recipe, cloud, axis);
    search->errors[axis] = measure(search, axis, search->counts[axis], INFINITY);
    search->orders[axis] = SMOOTH_ORDER;
}

/* The least count that keeps one axis within its share, or 0 if that is over `most`. */
static int search_along(const Probes *probes, const double *shares, GridAxis axis, double most) {
    GridSearch search = {probes, .shares = shares};
    start(&search, axis);
    while (search.errors[axis] > 1 && search.counts[axis] <= most) refine(&search, axis);
    return search.counts[axis] <= most ? search.counts[axis] : 0;
}

static StepBudget search_for_steps(const Probes *probes, const double *shares) {
    const int own = probes->cloud.steps,
              fewer = search_along(probes, shares, GRID_STEPS, MOST_OF_STEPS * own);
    return (StepBudget){.steps = fewer ? fewer : own};
}

static Grid search_for_spokes(const Probes *probes, const double *usual_shares, StepBudget budget,
                              const Context *context) {
    const Cloud cloud = cloud_within_budget(probes->recipe->cloud, budget);
    const double most_cost = MOST_OF_DIRECT * probes->recipe->rays * total_steps(&cloud);
    /* If no steps were dropped, they add no error, and the other axes divide the steps' share. */
    const double spent = 1 + cloud.light.is_on * LIGHT_SHARE -
                         (cloud.steps == probes->recipe->cloud.steps) * usual_shares[GRID_STEPS];
    double shares[GRID_AXES];
    for (GridAxis axis = 0; axis < GRID_AXES; axis++) shares[axis] = usual_shares[axis] / spent;
    GridSearch search = {probes, .shares = shares};
    for (GridAxis axis = 0; axis < GRID_STEPS; axis++) start(&search, axis);
    while (cost_of(search.counts, &cloud) < most_cost && !context->is_cancelled) {
        GridAxis worst = 0;
        for (GridAxis axis = 0; axis < GRID_STEPS; axis++)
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
    return (Grid){.budget = {.steps = direct.steps,
                             .knots = search_along(probes, DIRECT_SHARES, GRID_KNOTS, most_knots)}};
}

/* Errors gather in rare places, which only many probes find: in the bright folds of a cloud in
 * glass, in the dark gaps of an overexposed one, and at the hard edges of a solid cloud or of a
 * data pass (whose gain is 0). */
static int count_probes(const GridRecipe *recipe) {
    const double usual = recipe->rays / RAYS_A_PROBE, most = MOST_PROBES / 16.0;
    const Cloud *cloud = &recipe->cloud;
    const bool has_rare_errors =
        cloud->style == STYLE_SOLID || recipe->gain * cloud->scale > OVEREXPOSED;
    const double wanted = recipe->gain == 0 ? 8 * usual
                          : is_refracted(cloud->style)
                              ? fmin(4 * usual, 2 * most)
                              : fmin((has_rare_errors ? 8 : 1) * usual, most);
    return LEAST_PROBES * clamp_int((int)(wanted / LEAST_PROBES), 1, MOST_PROBES / LEAST_PROBES);
}

static marbler_status make_grid(void *grid, const void *recipe, const Context *context,
                                marbler_error *error) {
    Probes *probes = malloc(sizeof *probes);
    if (!probes) return NO_MEMORY(error);
    *(Grid *)grid = search_for_grid(probes, recipe, count_probes(recipe), context);
    free(probes);
    return MARBLER_OK;
}

static double rounded(double x, double steps) { return round(x * steps) / steps + 0.0; }

/* Rounds to an eighth of an octave, which moves a number by at most 4%. */
static float roughly(double x) { return x > 0 ? (float)exp2(rounded(log2(x), 8)) : 0; }

static Color color_roughly(Color color) {
    for (int c = 0; c < 3; c++)
        color.rgb[c] =
            copysignf(roughly(fabsf(color.rgb[c]) + 0.01F) - roughly(0.01F), color.rgb[c]);
    return color;
}

static Vec3 direction_roughly(Vec3 direction, double steps) {
    return (Vec3){rounded(direction.x, steps), rounded(direction.y, steps),
                  rounded(direction.z, steps)};
}

static Cloud cloud_roughly(Cloud cloud) {
    cloud.light.color = color_roughly(cloud.light.color);
    float *const amounts[] = {&cloud.depth,        &cloud.sharpness, &cloud.strength,
                              &cloud.solidity,     &cloud.density,   &cloud.scale,
                              &cloud.light.ambient};
    for (size_t i = 0; i < LENGTH_OF(amounts); i++) *amounts[i] = roughly(*amounts[i]);
    cloud.optics.ior = 1 + roughly(cloud.optics.ior - 1);
    cloud.optics.log2_transmittance = color_roughly(cloud.optics.log2_transmittance);
    cloud.ramp.start = color_roughly(cloud.ramp.start);
    for (int i = 0; i < cloud.ramp.count; i++)
        cloud.ramp.stretches[i].change = color_roughly(cloud.ramp.stretches[i].change);
    return cloud;
}

/* The sooner a lamp's light fades, the less of the cloud it shows, and the less it may be moved. */
static InnerSources sources_roughly(InnerSources sources) {
    const double steps_a_radius = 8 * greater(roughly(sources.fade), 1);
    sources.key = direction_roughly(sources.key, 4);
    double *const amounts[] = {&sources.core, &sources.outside, &sources.fade, &sources.shadow};
    for (size_t i = 0; i < LENGTH_OF(amounts); i++) *amounts[i] = roughly(*amounts[i]);
    for (int i = 0; i < sources.lamps.count; i++) {
        float *lamp = sources.lamps.places[i];
        for (int axis = 0; axis < 3; axis++)
            lamp[axis] = (float)rounded(lamp[axis], steps_a_radius);
        lamp[3] = roughly(lamp[3]);
    }
    return sources;
}

/* The scroll is rounded to that many `steps` in a turn. The rounded cloud gets its own inner light,
 * since errors show most where that light is bright, and along the edges of its shadows. */
static CloudVolume acquire_rough_volume(Lease *lease, const CloudVolume *volume, double steps) {
    const CloudField *field = &volume->field;
    CloudVolume rough = {{field->height, field->displacement,
                          .scroll.turns = (float)fract(rounded(field->scroll.turns, steps))},
                         cloud_roughly(volume->cloud),
                         sources_roughly(volume->sources)};
    if (field->light) rough.field.light = acquire_inner_light(lease, &rough);
    return rough;
}

/* Probes seldom fall on an error that has few pixels. Where such errors are likely, the one that
 * they do find must be this many times smaller:
 * - Any shortcut moves a solid's silhouettes by a hair, which gives a few pixels a wholly different
 *   colour.
 * - An inner light reaches 1 / fade radii, and all the errors lie in the part that it lights. */
static double caution_with(const CloudVolume *volume) {
    const double with_solids = 32;
    return volume->cloud.style == STYLE_SOLID ? with_solids
                                              : clamp(square(volume->sources.fade), 1, with_solids);
}

/* A grid suits every view near its own, so the recipe is rounded and neighbouring frames share
 * one search. The less of the marble is in view, the finer the rounding: it turns the axis by
 * about a quarter of the angle that the visible part spans. */
Grid acquire_grid(Lease *lease, const CloudVolume *volume, Cone cone, Vec3 axis,
                  Accuracy accuracy) {
    static const AssetKind KIND = {sizeof(Grid), sizeof(GridRecipe), make_grid, .free = NULL};
    if (accuracy.tolerance == 0 || accuracy.rays < LEAST_RAYS) return (Grid){0};

    const PlanePoint edge = ring_ray(cone, cone_ring(cone, 1)).entry;
    const double steps = ceil(2.5 / roughly(atan2(edge.radial, edge.axial)));
    const double distance = 1 + roughly(cone.distance - 1);
    const CloudVolume rough = acquire_rough_volume(lease, volume, steps);
    if (accuracy.gain > 0) accuracy.tolerance /= caution_with(&rough);
    const GridRecipe recipe = {
        .cloud = rough.cloud,
        .gain = roughly(accuracy.gain),
        .veil = roughly(accuracy.veil),
        .behind = roughly(accuracy.behind),
        .field = rough.field,
        .cone = {distance,
                 roughly(cone.slope * sqrt(square(cone.distance) - 1)) / sqrt(square(distance) - 1),
                 crowding_for(&rough.cloud)},
        .axis = direction_roughly(axis, steps),
        .tolerance = roughly(accuracy.tolerance),
        .rays = roughly(accuracy.rays),
        .tonemap = accuracy.tonemap};
    return *(const Grid *)lease_acquire(lease, &KIND, &recipe, "volume");
}

/* Starts from a coarse grid, and keeps making the change that removes the most error for
 * its cost. */
#include "render/march/grid_choice.h"

#include "base/error.h"
#include "render/march/grid_trial.h"
#include "render/march/probes.h"

#include <stdlib.h>

/* Measured costs, where one step of the direct march is 1. */
#define COLUMN_COST 0.7
#define ENTRY_COST 0.3
#define TAP_COST 0.04
#define COLORED_TAP_COST 0.12

/* A grid must promise to beat the direct march by this much, and the frame must be
 * worth probing. */
#define MOST_OF_DIRECT 0.7
#define MIN_RAYS (4.0 * PROBE_MOMENTS * PROBES)

enum { FIRST_SETS = 2, MOST_TRIALS = 5 };

/* These bound the memory of a plan, a table and a sheet. */
enum { MAX_TAPS = 1 << 20, MAX_ENTRIES = 1 << 16, MAX_SHEET = 1 << 22 };

typedef struct {
    int counts[AXIS_COUNT];
    double core; /* as a share of the visible radius */
} Draft;

typedef struct {
    Probes probes;
    int steps;
    double rays; /* on the ball, in a frame */
    double aim;  /* for the probes' mean square error */
} Search;

/* A classic column spans about half of all slices, and one in glass all that lie outside
 * the core. */
static double entries_of(const Search *search, const Draft *draft) {
    const Cloud *cloud = &search->probes.cloud;
    const double span = cloud->style == STYLE_GLASS ? 1 - draft->core / cloud->ior : 0.4;
    return draft->counts[AXIS_ANGLES] * (1.5 + span * draft->counts[AXIS_SLICES]);
}

static double cost_of(const Search *search, const Draft *draft) {
    const double taps = (double)draft->counts[AXIS_RINGS] * search->steps;
    const double sheet = (double)draft->counts[AXIS_RINGS] * draft->counts[AXIS_SPOKES];
    if (taps > MAX_TAPS || entries_of(search, draft) > MAX_ENTRIES || sheet > MAX_SHEET)
        return INFINITY;
    const double spoke =
        COLUMN_COST * draft->counts[AXIS_ANGLES] + ENTRY_COST * entries_of(search, draft) +
        (is_plain_mist(&search->probes.cloud) ? TAP_COST : COLORED_TAP_COST) * taps;
    const Reach *reach = &search->probes.reach;
    /* A vector is marched whole if any of its lanes is in the core. */
    const double core = draft->core * (draft->core + MAX_LANES / reach->radius);
    return spoke * draft->counts[AXIS_SPOKES] + core * search->rays * search->steps;
}

/* The mean square error outside the core, from one axis or, for AXIS_COUNT, from all together. */
static double set_error(const ProbeSet *set, Axis axis, double core) {
    double sum = 0;
    for (int i = (int)(core * PROBES); i < PROBES; i++) {
        double errors[PROBE_PLANES] = {0};
        for (Axis each = 0; each < AXIS_COUNT; each++) {
            for (int p = 0; (each == axis || axis == AXIS_COUNT) && p < PROBE_PLANES; p++)
                errors[p] += set->errors[each].planes[p][i];
        }
        sum += set->weights[i] * fmax(square(errors[0]), square(errors[1]));
    }
    return sum;
}

static double mean_error(const Search *search, Axis axis, double core) {
    double sum = 0;
    for (int i = 0; i < search->probes.count; i++)
        sum += set_error(&search->probes.sets[i], axis, core);
    return sum / search->probes.count;
}

typedef struct {
    Draft draft;
    Axis axis;   /* that it refines; AXIS_COUNT if it widens the core */
    double gain; /* error removed for each unit of cost */
} Move;

/* On smooth maps the square error falls with the count's fourth power, and at hard edges with its
 * first. This guesses in between, and the probes then tell the truth. */
static Move refine(const Search *search, Draft draft, Axis axis) {
    const double error = mean_error(search, axis, draft.core), cost = cost_of(search, &draft);
    const double factor = clamp(pow(3 * error / search->aim, 0.25), 1.2, 2.5);
    const int before = draft.counts[axis], multiple = axis == AXIS_SPOKES ? SPOKE_MULTIPLE : 1;
    draft.counts[axis] = multiple * (int)ceil(before * factor / multiple);
    const double removed = error * (1 - pow((double)before / draft.counts[axis], 3));
    return (Move){draft, axis, removed / (cost_of(search, &draft) - cost)};
}

static Move widen_core(const Search *search, Draft draft) {
    const double error = mean_error(search, AXIS_COUNT, draft.core), cost = cost_of(search, &draft);
    draft.core = fmin(fmax(1.5 * draft.core, 1.0 / 32), 1);
    const double removed = error - mean_error(search, AXIS_COUNT, draft.core);
    /* In glass, a wider core can save more in slices than it costs. */
    return (Move){draft, AXIS_COUNT, removed / fmax(cost_of(search, &draft) - cost, 1)};
}

static Move best_move(const Search *search, Draft draft) {
    Move best = widen_core(search, draft);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        const Move move = refine(search, draft, axis);
        if (move.gain > best.gain) best = move;
    }
    return best;
}

static Grid grid_of(const Search *search, const Draft *draft) {
    const Reach *reach = &search->probes.reach;
    const double core = ring_at_radius(&search->probes.lens, draft->core * reach->radius);
    return (Grid){.spokes = draft->counts[AXIS_SPOKES],
                  .rings = (int)ceil(draft->counts[AXIS_RINGS] * (1 - core / reach->ring)),
                  .angles = draft->counts[AXIS_ANGLES],
                  .slices = draft->counts[AXIS_SLICES],
                  .core = core};
}

/* False if the grid would cost too much. Each move refines something, so this ends. */
static bool refine_to_aim(Search *search, Draft *draft) {
    while (mean_error(search, AXIS_COUNT, draft->core) > search->aim) {
        const Move move = best_move(search, *draft);
        *draft = move.draft;
        if (cost_of(search, draft) > MOST_OF_DIRECT * search->rays * search->steps) return false;
        if (move.axis < AXIS_COUNT)
            probes_measure(&search->probes, move.axis, draft->counts[move.axis]);
    }
    return true;
}

static void probe_with(Search *search, const Draft *draft, const marbler_scene *now, int sets) {
    probes_cast(&search->probes, now, sets);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        probes_measure(&search->probes, axis, draft->counts[axis]);
}

/* Probes are too gloomy on a grainy map, where each axis misses the same grain, and too hopeful at
 * rare hard edges. So they only steer, and a trial decides. One that fails sets a stricter aim. */
static marbler_status search_for(Grid *grid, Search *search, const GridRequest *request, Isa isa,
                                 marbler_error *error) {
    const double tolerance = pow(10, -request->psnr / 10);
    Draft draft = {.counts = {128, 32, 32, 1}};
    probes_start(&search->probes, request->cloud, request->lens, isa);
    /* A few probes go most of the way, and so a scene that no grid suits loses little time. */
    probe_with(search, &draft, request->now, FIRST_SETS);
    search->aim = 5 * tolerance;
    if (!refine_to_aim(search, &draft)) return MARBLER_OK;
    probe_with(search, &draft, request->now, PROBE_MOMENTS);
    search->aim = 2.6 * tolerance; /* hopeful, since a trial that fails stops early */
    for (int trial = 0; trial < MOST_TRIALS && refine_to_aim(search, &draft); trial++) {
        double found = 0;
        TRY(try_grid(&found, grid_of(search, &draft), request, tolerance, isa, error));
        if (found <= tolerance) {
            *grid = grid_of(search, &draft);
            break;
        }
        search->aim = mean_error(search, AXIS_COUNT, draft.core) * 0.85 * tolerance / found;
    }
    return MARBLER_OK;
}

marbler_status choose_grid(Grid *grid, const GridRequest *request, Isa isa, marbler_error *error) {
    const Lens *lens = request->lens;
    const double diameter = 2 * lens->ball_radius;
    const double pixels =
        fmin(PI / 4 * square(diameter), fmin(diameter, lens->width) * fmin(diameter, lens->height));
    *grid = (Grid){0};
    if (pixels * request->samples < MIN_RAYS || cloud_is_empty(request->cloud)) return MARBLER_OK;

    Search *search = malloc(sizeof *search);
    if (!search) return NO_MEMORY(error);
    search->steps = total_steps(request->cloud);
    search->rays = pixels * request->samples;
    /* The search sees a grey cloud in clear glass, so that colours never change the grid. The
     * promise is for V, so that grey is 3 dB short of white. */
    Cloud grey = *request->cloud;
    grey.ramp = (Ramp){.count = 1, .stretches = {{0, 1, {{0.7F, 0.7F, 0.7F}}}}};
    grey.tint_bits = (Color){0};
    grey.light = (InnerLight){0};
    GridRequest plain = *request;
    plain.cloud = &grey;
    const marbler_status status = search_for(grid, search, &plain, isa, error);
    free(search);
    return status;
}

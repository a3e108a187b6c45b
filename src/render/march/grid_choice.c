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
} Candidate;

typedef struct {
    Probes probes;
    int steps;
    double rays; /* on the ball, in a frame */
    double aim;  /* for the probes' mean square error */
} Search;

/* A classic column spans about half of all slices, and one in glass all that lie outside
 * the core. */
static double entries_of(const Search *search, const Candidate *candidate) {
    const Cloud *cloud = &search->probes.cloud;
    const double span = cloud->style == STYLE_GLASS ? 1 - candidate->core / cloud->ior : 0.4;
    return candidate->counts[AXIS_ANGLES] * (1.5 + span * candidate->counts[AXIS_SLICES]);
}

static double cost_of(const Search *search, const Candidate *candidate) {
    const double taps = (double)candidate->counts[AXIS_RINGS] * search->steps;
    const double sheet = (double)candidate->counts[AXIS_RINGS] * candidate->counts[AXIS_SPOKES];
    if (taps > MAX_TAPS || entries_of(search, candidate) > MAX_ENTRIES || sheet > MAX_SHEET)
        return INFINITY;
    const double spoke =
        COLUMN_COST * candidate->counts[AXIS_ANGLES] + ENTRY_COST * entries_of(search, candidate) +
        (is_plain_mist(&search->probes.cloud) ? TAP_COST : COLORED_TAP_COST) * taps;
    const Reach *reach = &search->probes.reach;
    /* A vector is marched whole if any of its lanes is in the core. */
    const double core = candidate->core * (candidate->core + MAX_LANES / reach->radius);
    return spoke * candidate->counts[AXIS_SPOKES] + core * search->rays * search->steps;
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
    Candidate candidate;
    Axis axis;   /* that it refines; AXIS_COUNT if it widens the core */
    double gain; /* error removed for each unit of cost */
} Move;

/* On smooth maps the square error falls with the count's fourth power, and at hard edges with its
 * first. This guesses in between, and the probes then tell the truth. */
static Move refine(const Search *search, Candidate candidate, Axis axis) {
    const double error = mean_error(search, axis, candidate.core),
                 cost = cost_of(search, &candidate);
    const double factor = clamp(pow(3 * error / search->aim, 0.25), 1.2, 2.5);
    const int before = candidate.counts[axis], multiple = axis == AXIS_SPOKES ? SPOKE_MULTIPLE : 1;
    candidate.counts[axis] = multiple * (int)ceil(before * factor / multiple);
    const double removed = error * (1 - pow((double)before / candidate.counts[axis], 3));
    return (Move){candidate, axis, removed / (cost_of(search, &candidate) - cost)};
}

static Move widen_core(const Search *search, Candidate candidate) {
    const double error = mean_error(search, AXIS_COUNT, candidate.core),
                 cost = cost_of(search, &candidate);
    candidate.core = fmin(fmax(1.5 * candidate.core, 1.0 / 32), 1);
    const double removed = error - mean_error(search, AXIS_COUNT, candidate.core);
    /* In glass, a wider core can save more in slices than it costs. */
    return (Move){candidate, AXIS_COUNT, removed / fmax(cost_of(search, &candidate) - cost, 1)};
}

static Move best_move(const Search *search, Candidate candidate) {
    Move best = widen_core(search, candidate);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        const Move move = refine(search, candidate, axis);
        if (move.gain > best.gain) best = move;
    }
    return best;
}

static Grid grid_of(const Search *search, const Candidate *candidate) {
    const Reach *reach = &search->probes.reach;
    const double core = ring_at_radius(&search->probes.lens, candidate->core * reach->radius);
    return (Grid){.spokes = candidate->counts[AXIS_SPOKES],
                  .rings = (int)ceil(candidate->counts[AXIS_RINGS] * (1 - core / reach->ring)),
                  .angles = candidate->counts[AXIS_ANGLES],
                  .slices = candidate->counts[AXIS_SLICES],
                  .core = core};
}

/* False if the grid would cost too much. Each move refines something, so this ends. */
static bool refine_to_aim(Search *search, Candidate *candidate) {
    while (mean_error(search, AXIS_COUNT, candidate->core) > search->aim) {
        const Move move = best_move(search, *candidate);
        *candidate = move.candidate;
        if (cost_of(search, candidate) > MOST_OF_DIRECT * search->rays * search->steps)
            return false;
        if (move.axis < AXIS_COUNT)
            probes_measure(&search->probes, move.axis, candidate->counts[move.axis]);
    }
    return true;
}

static void probe_with(Search *search, const Candidate *candidate, const marbler_scene *now,
                       int sets) {
    probes_cast(&search->probes, now, sets);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        probes_measure(&search->probes, axis, candidate->counts[axis]);
}

/* Probes are too gloomy on a grainy map, where each axis misses the same grain, and too hopeful at
 * rare hard edges. So they only steer, and a trial decides. One that fails sets a stricter aim. */
static marbler_status search_for(Grid *grid, Search *search, const GridRequest *request, Isa isa,
                                 marbler_error *error) {
    const double tolerance = pow(10, -request->psnr / 10);
    Candidate candidate = {.counts = {128, 32, 32, 1}};
    probes_start(&search->probes, request->cloud, request->lens, isa);
    /* A few probes go most of the way, and so a scene that no grid suits loses little time. */
    probe_with(search, &candidate, request->now, FIRST_SETS);
    search->aim = 5 * tolerance;
    if (!refine_to_aim(search, &candidate)) return MARBLER_OK;
    probe_with(search, &candidate, request->now, PROBE_MOMENTS);
    search->aim = 2.6 * tolerance; /* hopeful, since a trial that fails stops early */
    for (int trial = 0; trial < MOST_TRIALS && refine_to_aim(search, &candidate); trial++) {
        double found = 0;
        TRY(try_grid(&found, grid_of(search, &candidate), request, tolerance, isa, error));
        if (found <= tolerance) {
            *grid = grid_of(search, &candidate);
            break;
        }
        search->aim = mean_error(search, AXIS_COUNT, candidate.core) * 0.85 * tolerance / found;
    }
    return MARBLER_OK;
}

marbler_status choose_grid(Grid *grid, const GridRequest *request, Isa isa, marbler_error *error) {
    const Lens *lens = request->lens;
    const double diameter = 2 * lens->ball_radius;
    const double pixels =
        fmin(PI / 4 * square(diameter), fmin(diameter, lens->width) * fmin(diameter, lens->height));
    *grid = (Grid){0};
    if (pixels * request->samples < MIN_RAYS) return MARBLER_OK;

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

/* Measures what a request's tables and sounds take to read, and estimates the rest of its work from
 * its keys, in units of one step of the march for one sample. */
#include "preview/limits.h"

#include "base/error.h"
#include "client/clock.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double deadline, most_bytes;
} ReadingBudget;

static bool is_within(size_t bytes, void *user) {
    const ReadingBudget *budget = user;
    return seconds_now() <= budget->deadline && (double)bytes <= budget->most_bytes;
}

marbler_status check_reading(const marbler_scene *scene, Allowance allowance,
                             marbler_error *error) {
    ReadingBudget budget = {seconds_now() + allowance.seconds, allowance.mib * (1 << 20)};
    const marbler_status status = marbler_scene_try_reading(scene, is_within, &budget, error);
    if (status != MARBLER_CANCELLED) return status;
    return BAD_INPUT(error,
                     "its tables and sounds cannot be read, and its physics run, within the "
                     "server's limit of %g s and "
                     "%g MiB; see --max-seconds and --max-memory",
                     allowance.seconds, allowance.mib);
}

/* Adds what the fillings cost each sample, in steps of the march. A filling that is off adds
 * nothing. */
static marbler_status add_filling_work(double *work, const marbler_scene *scene,
                                       marbler_error *error) {
    static const struct {
        const char *filling, *factors[2];
        double steps; /* for a sample, as measured at their slowest */
    } COSTS[] = {{"vanes", {"vanes.count"}, 16},    {"bubbles", {NULL}, 500},
                 {"bubbles", {"bubbles.count"}, 8}, {"flakes", {"flakes.count", "flakes.size"}, 2},
                 {"liquid", {NULL}, 1000},          {"smoke", {"volume.iterations"}, 4}};
    for (size_t i = 0; i < sizeof COSTS / sizeof *COSTS; i++) {
        double product = 0, factor = 0;
        TRY(marbler_scene_largest(scene, COSTS[i].filling, 0, &product, error));
        for (int k = 0; k < 2 && COSTS[i].factors[k]; k++) {
            TRY(marbler_scene_largest(scene, COSTS[i].factors[k], 0, &factor, error));
            product *= factor;
        }
        *work += COSTS[i].steps * product;
    }
    return MARBLER_OK;
}

marbler_status check_limits(const marbler_scene *scene, Budget budget, marbler_error *error) {
    enum {
        WIDTH,
        HEIGHT,
        STEPS,
        SAMPLES,
        INSTANTS,
        SHUTTER,
        HEIGHTS,
        OFFSETS,
        HEIGHT_OCTAVES,
        OFFSET_OCTAVES,
        SCRATCHES,
        LENGTH,
        MARBLES,
        APERTURE,
        COUNT
    };
    const struct {
        const char *key;
        int most; /* 0 if it counts only towards the work */
    } limits[COUNT] = {{"film.size", budget.side},
                       {"film.size", budget.side},
                       {"volume.iterations", MAX_STEPS},
                       {"film.samples", MAX_SAMPLES},
                       {"animation.shutter_samples", MAX_SAMPLES},
                       {"animation.shutter", 0},
                       {"maps.height.width", MAX_MAP_WIDTH},
                       {"maps.displacement.width", MAX_MAP_WIDTH},
                       {"maps.height.octaves", 0},
                       {"maps.displacement.octaves", 0},
                       {"surface.scratches.count", 0},
                       {"surface.scratches.length", 0},
                       {"marbles", MAX_SERVED_MARBLES},
                       {"camera.aperture", 0}};
    double n[COUNT];
    for (int i = 0; i < COUNT; i++) {
        TRY(marbler_scene_largest(scene, limits[i].key, i == HEIGHT, &n[i], error));
        if (limits[i].most > 0 && n[i] > limits[i].most)
            return BAD_INPUT(error, "%s: %g is past the server's limit of %d", limits[i].key, n[i],
                             limits[i].most);
    }
    TRY(add_filling_work(&n[STEPS], scene, error));
    char *quality = NULL;
    TRY(marbler_scene_get(scene, "film.quality", &quality, error));
    const double lens_points =
        n[APERTURE] > 0 && strcmp(quality, "exact") == 0 ? EXACT_LENS_POINTS : 1;
    free(quality);
    const double instants = n[SHUTTER] > 0 ? n[INSTANTS] : 1;
    const double march = budget.frames * n[WIDTH] * n[HEIGHT] * n[STEPS] *
                         fmax(fmax(n[SAMPLES], lens_points), instants) *
                         (n[MARBLES] > 1 ? NEIGHBOUR_WORK : 1);
    const double octaves = (n[HEIGHTS] * n[HEIGHTS] * n[HEIGHT_OCTAVES] +
                            3 * n[OFFSETS] * n[OFFSETS] * n[OFFSET_OCTAVES]) /
                           2;
    /* Marbles share the picture, and no map is baked much finer than its marble shows. */
    const double maps =
        (OCTAVE_WORK * octaves + SCRATCH_WORK * n[SCRATCHES] * n[LENGTH]) * fmin(n[MARBLES], 4) +
        MARBLE_WORK * (n[MARBLES] - 1) * instants;
    if (march + maps <= budget.work) return MARBLER_OK;
    return BAD_INPUT(error,
                     "pixels times samples times steps, with fillings, is %.2g, and the marbles, "
                     "maps and scratches take "
                     "%.2g more, which is past the server's limit of %.2g",
                     march, maps, budget.work);
}

#include "render/march/grid_trial.h"

#include "base/error.h"
#include "base/tasks.h"
#include "render/march/probes.h"
#include "render/march/spokes.h"

#include <stdlib.h>

enum { ROWS = 20, LEAST_MOMENTS = 4, MOST_MOMENTS = 48 };

typedef struct {
    const GridRequest *request;
    SpokePlan plan;
    uint16_t *sheet;
    Moment moment;
    Isa isa;
} Trial;

typedef struct {
    double squares[PROBE_PLANES], count;
} Sum;

static void compare_span(Sum *sum, const Trial *trial, Samples samples, double weight) {
    const Cloud *cloud = trial->request->cloud;
    const int planes = min_int(plane_count(cloud), PROBE_PLANES);
    Hits hits;
    Volume fast, exact;
    KERNEL_FOR(trial->isa, cast_rays)
    (&hits, trial->request->lens, &trial->moment, samples, (Aperture){.width = 1});
    KERNEL_FOR(trial->isa, read_sheet)(&fast, planes, trial->sheet, &trial->plan, &hits, samples);
    KERNEL_FOR(trial->isa, march_directly)
    (&exact, cloud, &trial->moment, &hits, samples.count, INFINITY);
    sum->count += weight * samples.count;
    for (int i = 0; i < samples.count; i++) {
        for (int p = 0; p < planes && hits.sin_incidence[i] >= trial->plan.core_sine; p++)
            sum->squares[p] += weight * square(fast.planes[p][i] - exact.planes[p][i]);
    }
}

/* Rows crowd towards the middle, where a small patch can be far out, and so weigh less there. */
static Sum compare_row(const Trial *trial, double place) {
    const Lens *lens = trial->request->lens;
    const double y = place * fabs(place) * fmin(lens->ball_radius, lens->height / 2.0);
    const double half = fmin(sqrt(square(lens->ball_radius) - square(y)), lens->width / 2.0);
    Sum sum = {0};
    for (int x = 0; x < (int)(2 * half); x += SPAN) {
        const Samples samples = {(float)(x + 0.5 - half), (float)y,
                                 min_int(SPAN, (int)(2 * half) - x)};
        compare_span(&sum, trial, samples, fabs(place));
    }
    return sum;
}

static double compare_rows(const Trial *trial, double offset) {
    Sum rows[ROWS], all = {.count = 1e-9};
    PARALLEL
    for (int i = 0; i < ROWS; i++) rows[i] = compare_row(trial, 2 * (i + offset) / ROWS - 1);
    for (int i = 0; i < ROWS; i++) {
        all.count += rows[i].count;
        for (int p = 0; p < PROBE_PLANES; p++) all.squares[p] += rows[i].squares[p];
    }
    return fmax(all.squares[0], all.squares[1]) / all.count;
}

/* A camera that is close, or zoomed in, needs more moments to see all the way round. */
static int moments_for(const GridRequest *request) {
    const RingRay edge = ring_ray(request->lens, reach_of(request->cloud, request->lens).ring);
    const double seen = atan2(edge.entry.radial, edge.entry.axial);
    return (int)clamp(LEAST_MOMENTS * square(1 / seen), LEAST_MOMENTS, MOST_MOMENTS);
}

static marbler_status run(Trial *trial, double *worst, Grid grid, double enough,
                          marbler_error *error) {
    const GridRequest *request = trial->request;
    TRY(spoke_plan_create(&trial->plan, grid, request->cloud, request->lens, trial->isa, error));
    trial->sheet = calloc(plane_words(&trial->plan) * (size_t)plane_count(request->cloud),
                          sizeof *trial->sheet);
    const int moments = moments_for(request);
    *worst = 0;
    for (int i = 0; i < moments && *worst <= enough; i++) {
        trial->moment = typical_moment(request->now, i, moments);
        if (!trial->sheet || !march_spokes(trial->sheet, &trial->plan, request->cloud,
                                           &trial->moment, trial->isa, NULL))
            return NO_MEMORY(error);
        *worst = fmax(*worst, compare_rows(trial, fract(0.3 + i * GOLDEN_FRACTION)));
    }
    return MARBLER_OK;
}

marbler_status try_grid(double *worst, Grid grid, const GridRequest *request, double enough,
                        Isa isa, marbler_error *error) {
    Trial trial = {.request = request, .isa = isa};
    const marbler_status status = run(&trial, worst, grid, enough, error);
    spoke_plan_free(&trial.plan);
    free(trial.sheet);
    return status;
}

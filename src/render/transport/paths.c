/* Runs a span's paths until none is left, and adds each one's light to the hit that it began at. */
#include "render/transport/paths.h"

#include <limits.h>

static float reflection_cutoff_of(const Interior *interior, const PathQuality *quality) {
    const bool has_matter = has_coarse_paint(interior) || interior->medium_count > 0;
    return (float)mix(has_matter ? quality->reflection_cutoff_in_matter
                                 : quality->reflection_cutoff_in_clear,
                      quality->reflection_cutoff_in_froth, smoothstep(0.3, 1.5, interior->froth));
}

static PathSetup setup_of(const MarbleSpan *span) {
    const Marble *marble = span->marble;
    const Interior *interior = &marble->interior;
    const PathQuality *quality = &span->quality->paths;
    const MarbleCamera *eye = span->hits->eye;
    const int budget = span->accelerator.budget.steps;
    /* Rays that leave the glass get back the part of a lens's cone that beams inside do without. */
    const double cone =
        eye ? fabs(eye->lens_width + eye->lens_slope * eye->distance) - eye->lens_slope : 0;
    PathSetup setup = {
        .marble = marble,
        .interior = interior,
        .light = span->light,
        .quality = quality,
        .optics = marble->surface.optics,
        .to_marble = marble->to_marble,
        .to_world = rotation_inverse(marble->to_marble),
        .is_from_eye = eye,
        .ignores_glow = span->ignores_glow,
        .steps = budget > 0 ? min_int(budget, interior->march_steps) : interior->march_steps,
        .reflection_cutoff = reflection_cutoff_of(interior, quality),
        .widest_reflected = interior->has_small_lenses ? quality->widest_reflected : INFINITY,
        .sharpness = eye ? (float)((eye->spacing + cone) /
                                   (eye->spacing + cone * eye->share_inside + interior->blur))
                         : 1};
    if (span->ignores_tint) setup.optics.log2_transmittance = (Color){0};
    return setup;
}

/* The order in which a hit's paths end depends on the other hits of the span. So each path adds
 * whole multiples of one small power of two, which doubles sum exactly in any order. */
static void add_exactly(double (*sums)[3], const Span3 *more, const PathResults *results) {
    const float rounder = 1.0F / 64;
    for (int i = 0; i < results->exits.rays.count; i++) {
        double *sum = sums[(int)results->hit[i]];
        sum[0] += (more->x[i] * results->area[i] + rounder) - rounder;
        sum[1] += (more->y[i] * results->area[i] + rounder) - rounder;
        sum[2] += (more->z[i] * results->area[i] + rounder) - rounder;
    }
}

static void add_sums(Span3 *to, double (*sums)[3], int count) {
    for (int i = 0; i < count; i++) {
        to->x[i] += (float)sums[i][0];
        to->y[i] += (float)sums[i][1];
        to->z[i] += (float)sums[i][2];
    }
}

void trace_paths(Channels *sums, const MarbleSpan *span, const RaySink *sink) {
    const PathSetup setup = setup_of(span);
    const Context *context = span->context;
    PathStack stack;
    double light[SPAN][3] = {0}, backdrop[SPAN][3] = {0};
    RUN_KERNEL(context->isa, start_paths, &stack, &setup, span->hits, span->bumps);
    while (stack.count > 0) {
        PathResults results;
        RUN_KERNEL(context->isa, advance_paths, &results, &stack, &setup);
        results.exits.rays.parents = results.hit;
        results.exits.rays.areas = results.area;
        results.exits.least_bounces = 0;
        results.exits.most_bounces = INT_MAX;
        timer_lap(context, TIMER_MARCH);

        Channels seen;
        seen.light = results.light;
        if (span->shows_backdrop) seen.backdrop = (Span3){0};
        leave_glass(&seen, &results.exits, span, sink);
        add_exactly(light, &seen.light, &results);
        if (span->shows_backdrop) add_exactly(backdrop, &seen.backdrop, &results);
        timer_lap(context, TIMER_SHADE);
    }
    add_sums(&sums->light, light, span->hits->count);
    add_sums(&sums->backdrop, backdrop, span->hits->count);
}

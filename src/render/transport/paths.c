/* Runs a span's paths until none is left, and adds each one's light to the hit that it began at. */
#include "render/transport/paths.h"

#include <limits.h>

static float reflection_cutoff_of(const Interior *interior, const PathQuality *quality) {
    const bool has_matter = has_coarse_paint(interior) || interior->medium_count > 0;
    return (float)mix(has_matter ? quality->reflection_cutoff_in_matter
                                 : quality->reflection_cutoff_in_clear,
                      quality->reflection_cutoff_in_froth, smoothstep(0.3, 1.5, interior->froth));
}

/* A march leaps only if some medium leaves room, and none needs steps all the way. */
static bool can_leap(const Interior *interior) {
    bool has_room = false;
    for (const Medium *each = interior->media; each < interior->media + interior->medium_count;
         each++) {
        if (!each->kind->find_clearance && !each->kind->is_uniform) return false;
        has_room |= each->kind->find_clearance != NULL;
    }
    return has_room;
}

/* `budget` is the most steps along a diameter, or 0 for no limit. */
static void plan_march(PathSetup *setup, int budget) {
    const Interior *interior = setup->interior;
    const float all = (float)interior->march_steps,
                fewest = interior->fewest_steps > 0 ? (float)interior->fewest_steps : all,
                allowed = budget > 0 ? fminf((float)budget, all) : all;
    setup->step = 2 / fminf(fmaxf(all / setup->quality->smooth_step, fewest), allowed);
    setup->weak_step = setup->quality->weak_step * 2 / allowed;
    setup->leaps = can_leap(interior);
    /* The light is read about once in every two of its cells. */
    const float cells_a_step = setup->step * (float)setup->light->in_scattering.columns / 2;
    setup->steps_a_light_read = cells_a_step < 0.7F ? 4 : cells_a_step < 1.05F ? 2 : 1;
}

static PathSetup setup_of(const MarbleSpan *span) {
    const Marble *marble = span->marble;
    const Interior *interior = &marble->interior;
    const PathQuality *quality = &span->quality->paths;
    const MarbleCamera *eye = span->hits->eye;
    /* Rays that leave the glass get back the part of a lens's cone that beams inside do without. */
    const double cone =
        eye ? fabs(eye->lens_width + eye->lens_slope * eye->distance) - eye->lens_slope : 0;
    const bool is_sharp = eye && interior->blur + fabs(cone) * eye->share_inside < 2 * eye->spacing;
    const float finest = is_sharp ? quality->finest_when_sharp : 0;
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
        .reflection_cutoff = reflection_cutoff_of(interior, quality),
        .finest_at_line = fmaxf(quality->finest_at_line, finest),
        .finest_at_outline = fmaxf(quality->finest_at_outline, finest),
        .widest_reflected = interior->has_small_lenses ? quality->widest_reflected : INFINITY,
        .sharpness = eye ? (float)((eye->spacing + cone) /
                                   (eye->spacing + cone * eye->share_inside + interior->blur))
                         : 1};
    if (interior->march_steps > 0) plan_march(&setup, span->accelerator.budget.steps);
    if (span->split) {
        setup.omits_reflected = !span->split->reflected;
        setup.reflected_offset = span->split->reflected ? SPAN : 0;
        setup.lookout =
            span->split->near_flakes && interior->has_fine_paint ? span->split->lookout : 0;
    }
    if (span->ignores_tint) setup.optics.log2_transmittance = (Color){0};
    return setup;
}

static void add_sums(Span3 *to, ExactSum *sums, int count) {
    for (int i = 0; i < count; i++) {
        to->x[i] += (float)sums[i][0];
        to->y[i] += (float)sums[i][1];
        to->z[i] += (float)sums[i][2];
    }
}

static void note_flakes(const LightSplit *split, const PathResults *results) {
    for (int i = 0; i < results->exits.rays.count; i++) {
        const int sum = (int)results->sum[i];
        if (results->is_near_flake[i] > 0) split->near_flakes[sum / SPAN][sum % SPAN] = 1;
    }
}

void trace_paths(Channels *sums, const MarbleSpan *span, const RaySink *sink) {
    const PathSetup setup = setup_of(span);
    const Context *context = span->context;
    const int count = span->hits->count;
    PathStack stack;
    ExactSum light[2 * SPAN], backdrop[2 * SPAN];
    const size_t size = ((size_t)setup.reflected_offset + (size_t)count) * sizeof(ExactSum);
    memset(light, 0, size);
    if (span->shows_backdrop) memset(backdrop, 0, size);
    RUN_KERNEL(context->isa, start_paths, &stack, &setup, span->hits, span->bumps);
    while (stack.count > 0) {
        PathResults results;
        RUN_KERNEL(context->isa, advance_paths, &results, &stack, &setup);
        if (setup.lookout > 0) note_flakes(span->split, &results);
        results.exits.rays.parents = results.sum;
        results.exits.rays.areas = results.area;
        results.exits.least_bounces = 0;
        results.exits.most_bounces = INT_MAX;
        timer_lap(context, TIMER_MARCH);

        Channels seen;
        seen.light = results.light;
        if (span->shows_backdrop) seen.backdrop = (Span3){0};
        leave_glass(&seen, &results.exits, span, sink);
        RUN_KERNEL(context->isa, add_exactly, light, &seen.light, &results);
        if (span->shows_backdrop)
            RUN_KERNEL(context->isa, add_exactly, backdrop, &seen.backdrop, &results);
        timer_lap(context, TIMER_SHADE);
    }
    add_sums(&sums->light, light, count);
    if (span->shows_backdrop) add_sums(&sums->backdrop, backdrop, count);
    if (setup.reflected_offset > 0) add_sums(&span->split->reflected->light, light + SPAN, count);
}

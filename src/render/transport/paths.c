/* Runs a span's paths until none is left, and adds each one's light to the hit that it began at. */
#include "render/transport/paths.h"

static float reflection_cutoff_of(const Interior *interior, const PathQuality *quality) {
    const bool has_matter = has_coarse_paint(interior) || interior->medium_count > 0;
    return (float)mix(has_matter ? quality->reflection_cutoff_in_matter
                                 : quality->reflection_cutoff_in_clear,
                      quality->reflection_cutoff_in_froth, smoothstep(0.3, 1.5, interior->froth));
}

/* A few bubbles have too few parts for their reflections to cost much. Very many fill the marble,
 * so that dropping their reflections would show. */
static float cutoff_of_parts(const Interior *interior, const PathQuality *quality) {
    if (!interior->has_small_lenses) return 0;
    return quality->reflection_cutoff_of_parts *
           (float)(smoothstep(0.02, 0.1, interior->froth) - smoothstep(0.2, 0.45, interior->froth));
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
    setup->weak_step = 2 / fminf(all / setup->quality->weak_step, allowed);
    setup->most_stretch = (float)clamp(all / FEWEST_SMOOTH_STEPS, 1, 2);
    setup->leaps = can_leap(interior);
    /* The scattered light is read every 1, 2 or 4 steps, so that reads are about two of its cells
     * apart. Dense smoke shows only its skin, where that light changes fastest. */
    const float cells_a_step = setup->step * (float)setup->light->in_scattering.columns / 2,
                depth_of_step = setup->step * interior->peak_extinction,
                reach = fmaxf(cells_a_step, depth_of_step * 0.6F);
    setup->steps_a_light_read = min_int(reach < 0.7F    ? 4
                                        : reach < 1.05F ? 2
                                                        : 1,
                                        setup->quality->most_steps_a_light_read);
}

static PathSetup setup_of(const MarbleSpan *span, MarbleSums sums) {
    const Marble *marble = span->marble;
    const Interior *interior = &marble->interior;
    const PathQuality *quality = &span->quality->paths;
    const MarbleCamera *eye = span->hits->eye;
    /* Rays that leave the glass get back the part of a lens's cone that beams inside do without. */
    const double cone =
        eye ? fabs(eye->lens_width + eye->lens_slope * eye->distance) - eye->lens_slope : 0;
    const bool is_sharp = eye && interior->blur + fabs(cone) * eye->share_inside < 2 * eye->spacing;
    const float finest = is_sharp && !interior->has_many_edges ? quality->finest_when_sharp : 0;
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
        .reflection_cutoff_of_parts = cutoff_of_parts(interior, quality),
        .finest_at_line = fmaxf(quality->finest_at_line, finest),
        .widest_reflected = interior->has_small_lenses ? quality->widest_reflected : INFINITY,
        .sharpness = eye ? (float)((eye->spacing + cone) /
                                   (eye->spacing + cone * eye->share_inside + interior->blur))
                         : 1};
    if (interior->march_steps > 0) plan_march(&setup, span->accelerator.budget.steps);
    setup.omits_reflected = !sums.inner_reflections;
    if (sums.inner_reflections && sums.inner_reflections != sums.direct)
        setup.reflected_offset = SPAN;
    if (span->lookout && (has_flakes(interior) || interior->has_waterline))
        setup.lookout = span->lookout->widths;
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

static void note_hairlines(const Lookout *lookout, const PathResults *results) {
    for (int i = 0; i < results->ends.exits.rays.count; i++) {
        const int sum = (int)results->ends.sum[i];
        if (results->is_near_hairline[i] > 0) lookout->is_near[sum / SPAN][sum % SPAN] = 1;
    }
}

/* What a span's paths have found so far, and the exits and the paint that are still to come. */
typedef struct {
    ExactSum light[2 * SPAN], backdrop[2 * SPAN];
    PathEnds queues[2]; /* as queue_exits() fills them */
    PaintQueue paint;
    const MarbleSpan *span;
    const RaySink *sink;
} Tally;

static void tally_start(Tally *tally, const PathSetup *setup, const MarbleSpan *span,
                        const RaySink *sink) {
    const size_t size = (size_t)span->hits->count * sizeof(ExactSum);
    memset(tally->light, 0, size);
    if (setup->reflected_offset > 0) memset(tally->light + SPAN, 0, size);
    if (span->shows_backdrop) memset(tally->backdrop, 0, size);
    for (int i = 0; i < 2; i++) {
        PathEnds *queue = &tally->queues[i];
        queue->exits.rays.count = 0;
        queue->exits.rays.parents = queue->sum;
        queue->exits.rays.areas = queue->area;
        queue->exits.see_backdrop = span->shows_backdrop && i == 0;
        queue->exits.least_bounces = 0;
    }
    tally->paint.count = 0;
    tally->paint.marble = span->marble;
    tally->paint.light = span->light;
    tally->paint.sums = tally->light;
    tally->span = span;
    tally->sink = sink;
}

static void add_light(ExactSum *sums, const Span3 *light, const PathEnds *ends, Isa isa) {
    RUN_KERNEL(isa, add_exactly, sums, ends->sum, light, ends->area, ends->exits.rays.count);
}

/* Traces the exits of a queue, and empties it. */
static void trace_exits(Tally *tally, PathEnds *queue) {
    const Context *context = tally->span->context;
    Exits *exits = &queue->exits;
    if (exits->rays.count == 0) return;
    timer_lap(context, TIMER_MARCH);
    Channels seen;
    clear_planes(&seen, tally->span->shows_backdrop ? 6 : 3, exits->rays.count);
    RUN_KERNEL(context->isa, pad_exits, exits);
    leave_glass(&seen, exits, tally->span, tally->sink);
    add_light(tally->light, &seen.light, queue, context->isa);
    if (tally->span->shows_backdrop)
        add_light(tally->backdrop, &seen.backdrop, queue, context->isa);
    exits->rays.count = 0;
    timer_lap(context, TIMER_SHADE);
}

static void tally_add(Tally *tally, const PathResults *results) {
    const Isa isa = tally->span->context->isa;
    add_light(tally->light, &results->light, &results->ends, isa);
    for (int taken = 0; taken < results->ends.exits.rays.count;) {
        RUN_KERNEL(isa, queue_exits, tally->queues, &taken, &results->ends);
        for (int i = 0; i < 2; i++) {
            if (is_full(&tally->queues[i])) trace_exits(tally, &tally->queues[i]);
        }
    }
}

void trace_paths(MarbleSums sums, const MarbleSpan *span, const RaySink *sink) {
    const PathSetup setup = setup_of(span, sums);
    const Isa isa = span->context->isa;
    PathStack stack;
    Tally tally;
    tally_start(&tally, &setup, span, sink);
    RUN_KERNEL(isa, start_paths, &stack, &setup, span->hits, span->bumps);
    while (stack.count > 0) {
        PathResults results;
        RUN_KERNEL(isa, advance_paths, &results, &tally.paint, &stack, &setup);
        if (setup.lookout > 0) note_hairlines(span->lookout, &results);
        tally_add(&tally, &results);
    }
    if (tally.paint.count > 0) RUN_KERNEL(isa, shade_paint, &tally.paint);
    for (int i = 0; i < 2; i++) trace_exits(&tally, &tally.queues[i]);

    const int count = span->hits->count;
    add_sums(&sums.direct->light, tally.light, count);
    if (span->shows_backdrop) add_sums(&sums.direct->backdrop, tally.backdrop, count);
    if (setup.reflected_offset > 0)
        add_sums(&sums.inner_reflections->light, tally.light + SPAN, count);
    timer_lap(span->context, TIMER_MARCH);
}

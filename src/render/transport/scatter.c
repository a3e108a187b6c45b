/* Joins a marble's surface material to its interior and its light. */
#include "render/transport/scatter.h"

#include "render/interior/cloud/march.h"
#include "render/transport/paths.h"

void integrate_cloud(CloudIntegral *integral, const MarbleSpan *span) {
    const CloudVolume *volume = span->marble->interior.cloud;
    const Context *context = span->context;
    if (!volume) {
        memset(integral, 0, sizeof *integral);
        return;
    }
    if (span->accelerator.integrate_cloud) {
        span->accelerator.integrate_cloud(integral, span);
    } else {
        Cloud cloud = cloud_within_budget(volume->cloud, span->accelerator.budget);
        /* In glass, an inner light changes only the cloud's glow. */
        if (span->ignores_glow && is_refracted(cloud.style)) cloud.light.is_on = false;
        RUN_KERNEL(context->isa, march_cloud, integral, &cloud, &volume->field,
                   &span->marble->to_marble, span->hits);
        timer_lap(context, TIMER_MARCH);
    }
    RUN_KERNEL(context->isa, color_cloud_integral, integral, &volume->cloud, span->hits->count);
}

void scatter_marble(MarbleSums sums, MarbleSpan span, const RaySink *sink) {
    const Surface *surface = &span.marble->surface;
    const Isa isa = span.context->isa;
    const bool shows_scratches = has_scratches(surface) && span.quality->shows_scratches;
    Span3 bumps;
    if (shows_scratches || is_uneven(&surface->bumps)) {
        RUN_KERNEL(isa, find_bumps, &bumps, &surface->bumps, shows_scratches,
                   &span.marble->to_marble, span.hits);
        span.bumps = &bumps;
    }

    SurfacePoints points = {surface, span.hits, span.bumps, &span.marble->to_marble, NULL};
    Channels *reflection = sums.reflection;
    Rays reflected;
    if (reflection || !surface->optics.refracts)
        RUN_KERNEL(isa, aim_reflections, &reflected, &points, span.light->glint_widening);
    reflected.parents = reflected.areas = NULL;
    reflected.environment = &span.light->reflected;
    if (surface->optics.refracts) {
        if (reflection) RUN_KERNEL(isa, reflect_from_dielectric, &reflected, &points);
        if (sums.direct)
            (span.accelerator.trace_glass ? span.accelerator.trace_glass : trace_paths)(sums, &span,
                                                                                        sink);
    } else {
        CloudIntegral cloud;
        Span3 unseen;
        if (!sums.direct) unseen = (Span3){0};
        integrate_cloud(&cloud, &span);
        alignas(64) float covers[SPAN];
        if (has_marks(surface)) {
            RUN_KERNEL(isa, lay_marks, &cloud.color, covers, &points);
            points.covers = covers;
        }
        RUN_KERNEL(isa, reflect_from_classic, sums.direct ? &sums.direct->light : &unseen,
                   &reflected, &points, &cloud.color, &span.light->irradiance,
                   span.ignores_glow ? 0 : surface->classic.emission);
    }
    if (reflection) sink->accept(reflection, &reflected, sink);
}

/* Stands a white backdrop all round the marble, so that what shows of it is the transmittance. */
static void see_white_backdrop(Channels *sums, Rays *rays, const RaySink *sink) {
    (void)sink;
    for (int i = 0; i < rays->count; i++) {
        sums->backdrop.x[i] += rays->throughput.x[i];
        sums->backdrop.y[i] += rays->throughput.y[i];
        sums->backdrop.z[i] += rays->throughput.z[i];
    }
}

static void measure_cloud(Contents *contents, const MarbleSpan *span) {
    CloudIntegral cloud;
    integrate_cloud(&cloud, span);
    contents->color = cloud.color;
    Span3 *left = &contents->transmittance;
    for (int i = 0; i < span->hits->count; i++)
        left->x[i] = left->y[i] = left->z[i] = 1 - cloud.opacity[0][i];
}

void measure_contents(Contents *contents, MarbleSpan span) {
    if (has_only_cloud(&span.marble->interior)) {
        measure_cloud(contents, &span);
        return;
    }
    span.shows_backdrop = span.ignores_tint = true;
    Channels sums = {0};
    trace_paths(all_light_to(&sums), &span, &(RaySink){see_white_backdrop});
    contents->color = sums.light;

    Rays reflected;
    RUN_KERNEL(
        span.context->isa, reflect_from_dielectric, &reflected,
        &(SurfacePoints){&span.marble->surface, span.hits, .to_marble = &span.marble->to_marble});
    for (int i = 0; i < span.hits->count; i++) {
        const Color lost = span3_color(&reflected.throughput, i);
        Color left = span3_color(&sums.backdrop, i);
        for (int c = 0; c < 3; c++)
            left.rgb[c] = fminf(left.rgb[c] * (1 / (1 - lost.rgb[c] + 1e-9F)), 1);
        span3_set_color(&contents->transmittance, i, left);
    }
}
